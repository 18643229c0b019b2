package dev.engram.benchmarks.learning;

import java.util.HashSet;
import java.util.Random;
import java.util.Set;

/** Words that belong to no language. None comes twice. */
final class MadeUpWords {
    private static final String CONSONANTS = "bdfgklmnprstvz";
    private static final String VOWELS = "aeiou";

    private final Set<String> used = new HashSet<>();
    private final Random random;

    MadeUpWords(Random random) {
        this.random = random;
    }

    /** Of one to four syllables. */
    String inDevanagari() {
        StringBuilder word = new StringBuilder();
        for (int syllable = random.nextInt(4); syllable >= 0; syllable--) {
            word.append((char) ('क' + random.nextInt(20))).append((char) ('\u093e' + random.nextInt(5)));
        }
        return used.add(word.toString()) ? word.toString() : inDevanagari();
    }

    /** Of three syllables. */
    String next() {
        StringBuilder word = new StringBuilder();
        for (int syllable = 0; syllable < 3; syllable++) {
            word.append(CONSONANTS.charAt(random.nextInt(CONSONANTS.length())))
                    .append(VOWELS.charAt(random.nextInt(VOWELS.length())));
        }
        return used.add(word.toString()) ? word.toString() : next();
    }
}
