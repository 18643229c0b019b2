package dev.engram.machine.internal.english;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import java.util.Comparator;

/** A candidate, and the confidence that it answers the question. */
public record Claim(Candidate candidate, double confidence) {
    static final Comparator<Claim> SUREST_FIRST =
            Comparator.comparingDouble(Claim::confidence).reversed();

    public Symbol symbol() {
        return candidate.symbol();
    }

    public Excerpt excerpt() {
        return candidate.excerpt();
    }

    Claim withConfidence(double changed) {
        return new Claim(candidate, changed);
    }
}
