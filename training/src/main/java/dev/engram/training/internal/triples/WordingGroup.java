package dev.engram.training.internal.triples;

import dev.engram.machine.internal.plan.programmer.Phrasing;
import java.util.List;
import java.util.Random;

/** The exercises of one wording. */
public record WordingGroup(Phrasing question, List<Exercise> exercises) {
    /** Any exercise of any of some wordings, each of which is as likely as the next. */
    static Exercise draw(List<WordingGroup> groups, Random random) {
        List<Exercise> exercises = groups.get(random.nextInt(groups.size())).exercises();
        return exercises.get(random.nextInt(exercises.size()));
    }
}
