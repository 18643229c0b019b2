package dev.engram.machine.internal.plan.rerank;

import java.util.List;

/**
 * The programs that one programmer wrote for a question, the most probable first.
 *
 * @param question its words, in lower case
 */
public record Beam<P>(List<String> question, List<Candidate<P>> candidates) {
    /** Of all its programs that give some answers. */
    public double probability(List<String> answers) {
        return Math.min(
                1,
                candidates.stream()
                        .filter(candidate -> candidate.answers().equals(answers))
                        .mapToDouble(Candidate::probability)
                        .sum());
    }
}
