package dev.engram.machine;

import dev.engram.index.Document;
import dev.engram.index.Fact;
import dev.engram.index.Space;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.Setting;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Snapshot;
import dev.engram.index.internal.store.Store;
import dev.engram.machine.internal.model.Narrative;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A space of the shipped model in a real store, for tests to write and ask. */
abstract class InEnglish {
    static final Model MODEL = Model.load("english");

    Store store;
    private long time;

    @BeforeEach
    void open(@TempDir Path folder) {
        store = Store.openOrCreate(folder);
        store.createSpace(new Space("s", MODEL.hash()), new byte[0]);
    }

    @AfterEach
    void close() {
        store.close();
    }

    static List<Fact> facts(Setting setting, String... sentences) {
        Narrative narrative = new Narrative(List.of(sentences), null, Collections.nCopies(sentences.length, setting));
        return MODEL.encode(List.of(narrative)).get(0).facts().get(sentences.length - 1);
    }

    static List<String> clauses(Setting setting, String... sentences) {
        return facts(setting, sentences).stream()
                .map(Fact::tuple)
                .map(tuple -> tuple.subject() + " | " + tuple.relation() + " | " + tuple.object())
                .toList();
    }

    /** Returns the sentence's time. */
    long write(String speaker, String sentence) {
        Document document = new Document("d" + ++time, null, sentence, time, null, speaker, List.of());
        put(document, List.of(new Sentence(0, sentence.length(), facts(new Setting(null, null, speaker), sentence))));
        return time;
    }

    void put(Document document, List<Sentence> sentences) {
        store.apply(List.of(new Change.Put(
                new Space("s", MODEL.hash()), new EncodedDocument(document, sentences, MODEL.encoderHash()))));
    }

    Reply ask(String question, AskOptions options) {
        try (Snapshot snapshot = store.snapshot()) {
            return MODEL.ask(snapshot.space("s"), question, options);
        }
    }

    List<String> answers(String question) {
        return ask(question, AskOptions.DEFAULT).answers().stream()
                .map(Answer::text)
                .toList();
    }

    List<Answer> run(String program) {
        return run(program, AskOptions.DEFAULT.minConfidence());
    }

    List<Answer> run(String program, double least) {
        try (Snapshot snapshot = store.snapshot()) {
            return MODEL.run(snapshot.space("s"), program, AskOptions.DEFAULT.withMinConfidence(least))
                    .answers();
        }
    }

    void delete(String id) {
        store.apply(List.of(new Change.Delete("s", id)));
    }

    void tell(String... sentences) {
        List.of(sentences).forEach(sentence -> write(null, sentence));
    }
}
