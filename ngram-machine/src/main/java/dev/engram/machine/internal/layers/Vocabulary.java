package dev.engram.machine.internal.layers;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The words that a network can tell apart. All others look alike to it. */
public final class Vocabulary {
    /** Stands before a text's first word, and for everything outside the text. */
    public static final int EDGE = 0;

    public static final int UNKNOWN = 1;

    private static final int FIRST_WORD = 2;

    private final List<String> words;
    private final Map<String, Integer> ids = new HashMap<>();

    public Vocabulary(List<String> words) {
        this.words = List.copyOf(words);
        for (int i = 0; i < words.size(); i++) {
            ids.put(words.get(i), FIRST_WORD + i);
        }
    }

    public List<String> words() {
        return words;
    }

    public int size() {
        return FIRST_WORD + words.size();
    }

    public int id(String word) {
        return ids.getOrDefault(word, UNKNOWN);
    }

    public int[] ids(List<String> text) {
        int[] result = new int[text.size()];
        for (int i = 0; i < result.length; i++) {
            result[i] = id(text.get(i));
        }
        return result;
    }
}
