package dev.engram.machine.internal.plan.tables;

import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.cells.Spelling;
import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.layers.Sense;
import dev.engram.machine.internal.networks.Teamwork;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A question, read apart from any table. */
public final class TableQuestion {
    /** Later words are not read, and such a question gets no answer. */
    static final int MOST_WORDS = 62;

    private static final int AT_ONCE = 256;

    private final String text;
    private final List<Word> words;
    private final List<String> spoken;
    private final List<String> keys;
    private final List<float[]> vectors;
    private final long content;

    private TableQuestion(String text, Sense sense) {
        this.text = text;
        this.words = split(text);
        this.spoken = Word.keys(words);
        this.keys = spoken.stream().map(Spelling::key).toList();
        this.vectors =
                Stream.concat(sense.words().stream(), Stream.of(sense.whole())).toList();
        this.content = where(word -> !Terms.isFunctionWord(spoken.get(word)));
    }

    public static TableQuestion read(String text) {
        return new TableQuestion(text, Sense.of(Word.keys(split(text))));
    }

    /** Faster for many. */
    public static List<TableQuestion> readAll(List<String> texts) {
        return Teamwork.map(Batches.of(texts, AT_ONCE), TableQuestion::readTogether).stream()
                .flatMap(List::stream)
                .toList();
    }

    private static List<TableQuestion> readTogether(List<String> texts) {
        Iterator<Sense> senses = Sense.ofEach(
                        texts.stream().map(text -> Word.keys(split(text))).toList())
                .iterator();
        return texts.stream()
                .map(text -> new TableQuestion(text, senses.next()))
                .toList();
    }

    public static boolean isReadable(String text) {
        int words = Spelling.split(text).size();
        return words > 0 && words <= MOST_WORDS;
    }

    /** The words from one to another, inclusive. */
    static long span(int first, int last) {
        return (-1L << first) & (-1L >>> (Long.SIZE - 1 - last));
    }

    static boolean has(long words, int word) {
        return (words >> word & 1) != 0;
    }

    String text() {
        return text;
    }

    int size() {
        return words.size();
    }

    List<Word> words() {
        return words;
    }

    /** Each word in lower case. */
    public List<String> spoken() {
        return spoken;
    }

    List<String> keys() {
        return keys;
    }

    /** Each word's in its context, and then the whole question's. */
    List<float[]> vectors() {
        return vectors;
    }

    float[] whole() {
        return vectors.get(size());
    }

    /** All but the function words. */
    public long content() {
        return content;
    }

    long where(IntPredicate test) {
        return IntStream.range(0, size())
                .filter(test)
                .mapToLong(word -> 1L << word)
                .sum();
    }

    public String written(int first, int last) {
        return text.substring(words.get(first).start(), words.get(last).end());
    }

    private static List<Word> split(String text) {
        return Spelling.split(text).stream().limit(MOST_WORDS).toList();
    }
}
