package dev.engram.machine.internal.plan.programmer;

import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.plan.names.Linking;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a program for a question whose names have been linked. Safe for many threads. */
public interface Answerer extends AutoCloseable {
    /** Null if no program of at least that confidence has an answer. The confidence includes the linking's. */
    @Nullable
    Solution solve(Linking linking, Scope scope, double minConfidence);

    /** The surest solution over several linkings, of which the most probable is first. */
    default @Nullable Solution solve(List<Linking> linkings, Scope scope, double minConfidence) {
        Solution best = null;
        for (Linking linking : linkings) {
            double least = best == null ? minConfidence : Math.nextUp(best.confidence());
            Solution solution = linking.probability() < least ? null : solve(linking, scope, least);
            best = solution == null ? best : solution;
        }
        return best;
    }

    @Override
    void close();
}
