package dev.engram.benchmarks.english.worlds;

import dev.engram.machine.internal.clauses.Range;

/** A sentence, and the place in it of the words that stood in brackets. */
record MarkedSentence(String text, Range answer) {
    static MarkedSentence of(String bracketed) {
        return new MarkedSentence(
                bracketed.replace("[", "").replace("]", ""),
                new Range(bracketed.indexOf('['), bracketed.indexOf(']') - 1));
    }
}
