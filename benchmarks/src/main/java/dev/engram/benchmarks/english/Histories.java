package dev.engram.benchmarks.english;

import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.benchmarks.english.everyday.Marked;
import dev.engram.index.Document;
import dev.engram.index.Tuple;
import dev.engram.machine.internal.clauses.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Short generated histories of everyday facts, for the ranker to learn which sentence still holds. */
final class Histories {
    /** A question, and its answer after some documents; null if it has none. */
    record History(
            List<Document> documents,
            String question,
            @Nullable String answer) {}

    private final Everyday text;
    private int written;

    Histories(Everyday text) {
        this.text = text;
    }

    History next() {
        Everyday.Scene scene = text.scene();
        Everyday.Scene first = scene.before();
        List<Document> documents = new ArrayList<>();
        boolean given = text.chance(0.15);
        boolean stated = add(text.statement(first, "state"), given, documents);
        if (text.chance(0.6)) {
            add(text.statement(scene.withSubject(text.otherSubject(scene)), "state", "change"), given, documents);
        }
        if (text.chance(0.25)) {
            add(text.statement(text.otherTopic(scene), "state"), given, documents);
        }
        if (given || text.chance(0.15)) {
            String backward = text.question(first, "ask-back");
            if (backward != null && text.chance(0.5)) {
                return new History(documents, backward, stated ? scene.subject() : null);
            }
        }
        String unrelated = text.question(scene, "ask-other");
        if (unrelated != null && text.chance(0.12)) {
            return new History(documents, unrelated, null);
        }
        String answer = stated ? first.value() : null;
        if (!given && text.chance(0.4)) {
            answer = add(text.statement(scene, "change"), false, documents) ? scene.value() : null;
        } else if (!given && text.chance(0.3)) {
            add(text.statement(first, "end"), false, documents);
            answer = null;
        } else if (!given && text.chance(0.5)) {
            add(text.statement(scene, "maybe", "other"), false, documents);
        }
        return new History(documents, Objects.requireNonNull(text.question(scene, "ask")), answer);
    }

    /** A fact, and then a remark on its subject that leaves it as it is. Null if the draw lacks a part. */
    @Nullable
    History unchanged() {
        Everyday.Scene scene = text.scene();
        List<Document> documents = new ArrayList<>();
        boolean stated = add(text.statement(scene, "state"), false, documents);
        add(text.statement(scene, "other"), false, documents);
        boolean backward = text.chance(0.3);
        String question = text.question(scene, backward ? "ask-back" : "ask");
        return stated && question != null
                ? new History(documents, question, backward ? scene.subject() : scene.value())
                : null;
    }

    /** Returns whether the statement names a value. As a given fact, it is its first clause. */
    private boolean add(Everyday.@Nullable Statement statement, boolean given, List<Document> documents) {
        if (statement == null) {
            return false;
        }
        Marked marked = statement.marked();
        String sentence = marked.text();
        List<Tuple> facts = new ArrayList<>();
        Marked.Slot subject = marked.slots().get("S");
        Marked.Slot value = marked.slots().get("V");
        if (given && subject != null && value != null && !marked.clauses().isEmpty()) {
            String relation = marked.clauses().get(0).relation().stream()
                    .map(range -> range.of(sentence))
                    .collect(Collectors.joining(" "));
            relation = text.chance(0.5) ? relation.replace(' ', '_') : relation;
            boolean subjectFirst = subject.range().start() < value.range().start();
            facts.add(Tuple.of(
                    (subjectFirst ? subject : value).filler(), relation, (subjectFirst ? value : subject).filler()));
        }
        String context = marked.referents(Reference.EARLIER).stream()
                .findFirst()
                .map(name -> name + " came up today.")
                .orElse(null);
        documents.add(new Document(
                "note-" + written++,
                statement.setting().title(),
                facts.isEmpty() ? sentence : "",
                null,
                context,
                statement.setting().speaker(),
                facts));
        return value != null;
    }
}
