package dev.engram.machine.internal.encode.prose;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The likeliest role of each token of a sentence, for one of its predicates.
 *
 * @param scores the log probability of each token's role
 */
@SuppressWarnings("ArrayRecordComponent")
record Labelling(List<Role> roles, float[] scores) {
    private static final List<Role> ROLES = List.of(Role.values());

    /**
     * By Viterbi's algorithm. The predicate is of the relation, and a word's tokens share their role.
     *
     * @param logits [tokens, roles]
     * @param inner the tokens that go on with a word
     */
    static Labelling choose(float[] logits, int predicate, BitSet inner) {
        int width = ROLES.size();
        int tokens = logits.length / width;
        int[] origins = new int[logits.length];
        double[] best = new double[width];
        Arrays.fill(best, 1, width, Double.NEGATIVE_INFINITY);
        for (int token = 0; token < tokens; token++) {
            double[] reached = new double[width];
            Arrays.fill(reached, Double.NEGATIVE_INFINITY);
            for (int now = 0; now < width; now++) {
                Role role = ROLES.get(now);
                for (int before = 0; before < width && (token != predicate || role == Role.RELATION); before++) {
                    double score = best[before] + logits[token * width + now];
                    if (score > reached[now]
                            && role.follows(ROLES.get(before))
                            && (!inner.get(token) || role.sharesWordWith(ROLES.get(before)))) {
                        reached[now] = score;
                        origins[token * width + now] = before;
                    }
                }
            }
            best = reached;
        }
        int role = 0;
        for (int other = 1; other < width; other++) {
            role = best[other] > best[role] ? other : role;
        }
        Role[] roles = new Role[tokens];
        float[] scores = new float[tokens];
        for (int token = tokens - 1; token >= 0; role = origins[token-- * width + role]) {
            roles[token] = ROLES.get(role);
            scores[token] = logChance(logits, token * width, role);
        }
        return new Labelling(List.of(roles), scores);
    }

    private static float logChance(float[] logits, int row, int role) {
        double odds = 0;
        for (int other = 0; other < ROLES.size(); other++) {
            odds += Math.exp(logits[row + other] - logits[row + role]);
        }
        return (float) -Math.log(odds);
    }
}
