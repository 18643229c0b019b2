package dev.engram.benchmarks.lifelong;

import dev.engram.training.internal.english.Capital;
import java.util.List;

/** Distinct one-word names without end: first those of bAbI, then made-up ones. */
public final class Names {
    private static final List<String> PEOPLE = List.of("Mary", "John", "Sandra", "Daniel");
    private static final List<String> THINGS = List.of("milk", "football", "apple");
    private static final String CONSONANTS = "bdfgklmnprstvz";
    private static final String VOWELS = "aeiou";

    private Names() {}

    public static String person(int number) {
        if (number < PEOPLE.size()) {
            return PEOPLE.get(number);
        }
        return Capital.first(syllables(number) + (isWoman(number) ? "ra" : "ro"));
    }

    static boolean isWoman(int person) {
        return person % 2 == 0;
    }

    static String thing(int number) {
        return number < THINGS.size() ? THINGS.get(number) : syllables(number) + "x";
    }

    private static String syllables(int number) {
        StringBuilder word = new StringBuilder();
        for (int rest = number; rest > 0 || word.length() < 4; rest /= CONSONANTS.length() * VOWELS.length()) {
            word.append(CONSONANTS.charAt(rest % CONSONANTS.length()))
                    .append(VOWELS.charAt(rest / CONSONANTS.length() % VOWELS.length()));
        }
        return word.toString();
    }
}
