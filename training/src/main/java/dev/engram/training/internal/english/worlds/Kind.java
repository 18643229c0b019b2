package dev.engram.training.internal.english.worlds;

import java.util.List;

/**
 * A kind of thing.
 *
 * @param pronoun who or what
 * @param adverb where, when or empty
 * @param names pools of everyday text, names, or {@link #TITLES}
 */
record Kind(String name, String pronoun, String adverb, List<Noun> nouns, List<String> names) {
    static final String TITLES = "titles";

    boolean isQuantity() {
        return isTime() || name.equals("amount");
    }

    boolean isTime() {
        return adverb.equals("when");
    }
}
