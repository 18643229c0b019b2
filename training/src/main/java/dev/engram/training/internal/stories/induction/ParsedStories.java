package dev.engram.training.internal.stories.induction;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.encode.stories.Schema;
import dev.engram.machine.internal.model.Wording;
import dev.engram.training.internal.pairs.Tally;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The examples under one guess of the names. Names that fill the same blank of a sentence's wording are of one <em>kind</em>. */
final class ParsedStories {
    /** The kind of what no sentence has. */
    static final int NO_KIND = -1;

    /** Of the sentences. */
    final List<Wording> wordings = new ArrayList<>();

    final NavigableMap<Wording, List<Problem>> questions = new TreeMap<>();

    private final Schema schema;
    private final Map<Wording, Integer> numbers = new HashMap<>();
    private final List<ParsedSentence> firstLines = new ArrayList<>();
    private final Map<String, Symbol> symbols = new HashMap<>();
    private final Map<Symbol, Integer> nameNumbers = new HashMap<>();

    /** A forest over the names' numbers, with a tree for each kind. */
    private final List<Integer> parents = new ArrayList<>();

    /** @param schema gives the aliases */
    ParsedStories(List<TrainingStory> trainingStories, Segmenter segmenter, Schema schema) {
        this.schema = schema;
        Map<List<String>, ParsedSentence> lines = new HashMap<>();
        for (TrainingStory trainingStory : trainingStories) {
            List<ParsedSentence> story = trainingStory.story().stream()
                    .map(sentence -> lines.computeIfAbsent(sentence, text -> line(segmenter.parts(text))))
                    .toList();
            BitSet told = new BitSet();
            story.forEach(line -> told.set(line.wording));
            Segmenter.Parts question = segmenter.parts(trainingStory.question());
            questions
                    .computeIfAbsent(question.wording(), wording -> new ArrayList<>())
                    .add(new Problem(
                            trainingStory.example(),
                            symbols(question.names()),
                            symbols(trainingStory.example().answers()),
                            story,
                            told));
        }
    }

    /** Of a blank of a sentence's wording. */
    int kind(int wording, int blank) {
        return kind(firstLines.get(wording).names.get(blank));
    }

    /** The commonest among some names. */
    int kind(Stream<Symbol> names) {
        Tally<Integer> kinds = new Tally<>();
        kinds.add(NO_KIND, 0);
        names.forEach(name -> kinds.add(kind(name)));
        return kinds.winner();
    }

    int blanks(int wording) {
        return firstLines.get(wording).names.size();
    }

    private int kind(Symbol name) {
        int at = nameNumbers.getOrDefault(name, NO_KIND);
        while (at != NO_KIND && parents.get(at) != at) {
            at = parents.get(at);
        }
        return at;
    }

    private ParsedSentence line(Segmenter.Parts parts) {
        ParsedSentence line = new ParsedSentence(
                numbers.computeIfAbsent(parts.wording(), wording -> wordings.size()), symbols(parts.names()));
        if (line.wording == wordings.size()) {
            wordings.add(parts.wording());
            firstLines.add(line);
        }
        for (int blank = 0; blank < line.names.size(); blank++) {
            if (nameNumbers.putIfAbsent(line.names.get(blank), parents.size()) == null) {
                parents.add(parents.size());
            }
            int own = kind(line.names.get(blank));
            int usual = kind(line.wording, blank);
            parents.set(Math.max(own, usual), Math.min(own, usual));
        }
        return line;
    }

    private List<Symbol> symbols(List<String> names) {
        return names.stream()
                .map(name -> symbols.computeIfAbsent(name, text -> schema.canonical(Symbol.of(text))))
                .toList();
    }
}
