package dev.engram.machine.internal.english;

import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.english.Splitter.Place;
import java.util.List;

/** A question's words, with the probability of each place for each. */
final class Dealing {
    private final String question;
    private final List<Word> words;
    private final float[] places;

    Dealing(String question, List<Word> words, float[] places) {
        this.question = question;
        this.words = words;
        this.places = places;
    }

    /** The inner question is the run of two or more words that is most probably one, if any is more so than not. */
    Split split(Amount amount, boolean aboutSomeone) {
        int from = 0;
        int to = 0;
        double best = 0;
        for (int first = 0; first < words.size(); first++) {
            double odds = 0;
            for (int last = first; last < words.size(); last++) {
                double inner = chance(last, Place.INNER) + chance(last, Place.INNER_DROPPED);
                odds += Math.log((inner + 1e-4) / (1 - inner + 1e-4));
                if (odds > best && last > first && last - first + 1 < words.size()) {
                    best = odds;
                    from = first;
                    to = last + 1;
                }
            }
        }
        String whole = text(0, words.size(), 0, question.length(), Place.OUTER);
        if (from == to) {
            return Split.none(whole, amount);
        }
        // A run that cuts a name in two, or takes a possessive from it, has the whole of it.
        while (from > 0 && continuesName(from)) {
            from--;
        }
        int start = words.get(from).start();
        int end = words.get(to - 1).end();
        String inner = text(from, to, start, end, Place.INNER);
        String opening = !inner.equals(question.substring(start, end)) ? "" : aboutSomeone ? "Who is " : "What is ";
        return new Split(
                whole,
                opening + inner + "?",
                text(0, from, 0, start, Place.OUTER),
                text(to, words.size(), end, question.length(), Place.OUTER),
                amount);
    }

    private boolean continuesName(int word) {
        String text = words.get(word).symbol().text();
        return text.matches("['’]s")
                || (word > 1
                        && isCapital(text)
                        && isCapital(words.get(word - 1).symbol().text()));
    }

    private static boolean isCapital(String word) {
        return Character.isUpperCase(word.codePointAt(0));
    }

    /** The characters of some words, less those that their part drops. */
    private String text(int from, int to, int start, int end, Place kept) {
        StringBuilder text = new StringBuilder();
        int at = start;
        String replacement = "which ";
        for (int i = from; i < to; i++) {
            if (chance(i, Place.of(kept == Place.INNER, true)) > chance(i, kept)) {
                text.append(question, at, words.get(i).start()).append(replacement);
                at = i + 1 < to ? words.get(i + 1).start() : words.get(i).end();
                replacement = "";
            }
        }
        return text.append(question, at, end).toString();
    }

    private double chance(int word, Place place) {
        return places[word * Place.values().length + place.number];
    }
}
