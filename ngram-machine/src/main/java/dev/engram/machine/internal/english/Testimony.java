package dev.engram.machine.internal.english;

import java.util.Map;

/**
 * What the checker made of one sentence for a yes-or-no question.
 *
 * @param bearings the probability of each
 * @param negative the probability that the question asks whether its matter is <em>not</em> so, as "Has Ann left Atlas?" does
 */
record Testimony(Map<Bearing, Double> bearings, double negative) {
    double probability(Bearing bearing) {
        return bearings.getOrDefault(bearing, 0.0);
    }
}
