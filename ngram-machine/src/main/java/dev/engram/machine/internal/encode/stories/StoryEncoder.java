package dev.engram.machine.internal.encode.stories;

import dev.engram.index.Fact;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.encode.stories.WordingReader.Choices;
import dev.engram.machine.internal.layers.Batching;
import dev.engram.machine.internal.layers.Torch;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.SavedNetwork;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** Turns sentences into their most probable facts. Safe for many threads. */
public final class StoryEncoder implements AutoCloseable {
    /** A less probable fact is not stored. */
    private static final float MIN_CONFIDENCE = 0.5f;

    private static final int CPU_BATCH = 256;
    private static final int GPU_BATCH = 4096;

    private final Schema schema;
    private final List<Symbol> relations;
    private final List<Meaning> meanings;
    private final WordingReader reader;
    private final Batching batching = new Batching(Torch.device().isGpu() ? GPU_BATCH : CPU_BATCH);

    private record Statement(Meaning meaning, List<Symbol> names, float confidence) {
        static final Statement NOTHING = new Statement(new Meaning(0, List.of(), List.of()), List.of(), 0);
    }

    public StoryEncoder(Schema schema, List<Meaning> meanings, SavedNetwork part) {
        this.schema = schema;
        this.relations = schema.symbols();
        this.meanings = meanings;
        this.reader = new WordingReader(part, meanings.size());
    }

    public List<EncodedSentences> encode(List<Narrative> narratives) {
        List<String> sentences = narratives.stream()
                .flatMap(narrative -> narrative.sentences().stream())
                .toList();
        Iterator<Statement> inOrder = batching.map(sentences, this::read).iterator();
        List<EncodedSentences> readings = new ArrayList<>();
        for (Narrative narrative : narratives) {
            List<List<Fact>> facts = new ArrayList<>();
            Symbol topic = narrative.topic();
            for (int i = 0; i < narrative.sentences().size(); i++) {
                Statement statement = inOrder.next();
                facts.add(statement.meaning.facts(statement.names, topic, relations, statement.confidence));
                topic = statement.meaning.topic(statement.names, topic);
            }
            readings.add(new EncodedSentences(facts, topic));
        }
        return readings;
    }

    private List<Statement> read(List<String> sentences) {
        List<List<Word>> texts = sentences.stream().map(Word::split).toList();
        List<int[]> readable = texts.stream()
                .filter(WordingReader::isReadable)
                .map(reader::ids)
                .toList();
        Iterator<Choices> chosen = readable.isEmpty()
                ? Collections.emptyIterator()
                : reader.read(readable).iterator();
        List<Statement> statements = new ArrayList<>(sentences.size());
        for (int i = 0; i < sentences.size(); i++) {
            statements.add(
                    WordingReader.isReadable(texts.get(i))
                            ? statement(sentences.get(i), texts.get(i), chosen.next())
                            : Statement.NOTHING);
        }
        return statements;
    }

    private Statement statement(String sentence, List<Word> words, Choices choices) {
        if (choices.meaning() < 0 || choices.probability() < MIN_CONFIDENCE) {
            return Statement.NOTHING;
        }
        Meaning meaning = meanings.get(choices.meaning());
        List<Symbol> names = choices.names(sentence, words);
        names.replaceAll(schema::canonical);
        return names.size() == meaning.blanks()
                ? new Statement(meaning, names, choices.probability())
                : Statement.NOTHING;
    }

    @Override
    public void close() {
        reader.close();
    }
}
