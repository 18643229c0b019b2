package dev.engram.index;

import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.store.EncodedDocument;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Seeded documents over so few symbols, ids and times that they collide all the time. */
final class RandomHistory {
    static final int TIMES = 8;
    static final List<String> NAMES =
            List.of("Ann", "ANN", "Anna", "an", "Straße", "strasse", "𝒳", "😀", "\uFFFD", "a\0b", "old mill", "x");
    static final List<String> RELATIONS = List.of("went", "Went", "wen", "has");
    static final List<String> IDS = List.of("a", "a/1", "a/2", "ab", "b", "b/1", "c", "d", "e", "é", "😀");

    private final Random random;

    RandomHistory(Random random) {
        this.random = random;
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    Symbol name() {
        return Symbol.of(pick(NAMES));
    }

    Link link() {
        return new Link(Symbol.of(pick(RELATIONS)), pick(List.of(Direction.values())));
    }

    String words(int count) {
        List<String> words = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            words.add(pick(random.nextBoolean() ? NAMES : RELATIONS));
        }
        return String.join(" ", words);
    }

    Document heading() {
        boolean full = random.nextBoolean();
        return new Document(
                pick(IDS),
                full ? words(2) : null,
                "",
                (long) random.nextInt(TIMES) - 2,
                full ? words(3) : null,
                full ? words(1) : null,
                List.of());
    }

    EncodedDocument contents(Document heading, boolean mayGiveFacts) {
        StringBuilder text = new StringBuilder(random.nextBoolean() ? "" : "# 😀\n");
        List<Sentence> sentences = new ArrayList<>();
        for (int left = random.nextInt(random.nextInt(8) == 0 ? 60 : 5); left > 0; left--) {
            int start = text.length();
            text.append(words(random.nextInt(5))).append('.');
            List<Fact> facts = new ArrayList<>();
            for (int count = random.nextInt(3); count > 0; count--) {
                facts.add(new Fact(tuple(), random.nextInt(4) == 0, random.nextFloat()));
            }
            sentences.add(new Sentence(
                    start,
                    text.length(),
                    facts,
                    random.nextInt(4) == 0 ? words(2) : null,
                    random.nextInt(4) == 0 ? words(3) : null));
            text.append(pick(List.of("", " ", "\r\n")));
        }
        List<Tuple> given = mayGiveFacts && random.nextInt(3) == 0 ? List.of(tuple(), tuple()) : List.of();
        return new EncodedDocument(
                heading.withContents(text.toString(), given).withFingerprint("print-" + random.nextInt()),
                sentences,
                "encoder");
    }

    /** The one document that two parts make. */
    static EncodedDocument join(EncodedDocument first, EncodedDocument last) {
        String text = first.document().text();
        List<Sentence> sentences = new ArrayList<>(first.sentences());
        for (Sentence sentence : last.sentences()) {
            sentences.add(new Sentence(
                    text.length() + sentence.start(),
                    text.length() + sentence.end(),
                    sentence.facts(),
                    sentence.headings(),
                    sentence.wording(),
                    null,
                    sentence.time(),
                    sentence.attribution(),
                    null));
        }
        Document whole = last.document()
                .withContents(text + last.document().text(), last.document().facts());
        return new EncodedDocument(whole, sentences, last.encoder());
    }

    private Tuple tuple() {
        return Tuple.of(pick(NAMES), pick(RELATIONS), pick(NAMES));
    }
}
