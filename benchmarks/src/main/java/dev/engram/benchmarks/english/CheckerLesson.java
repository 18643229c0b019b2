package dev.engram.benchmarks.english;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.english.Bearing;
import dev.engram.machine.internal.english.Checker;
import dev.engram.machine.internal.english.Query;
import dev.engram.machine.internal.nn.Losses;
import dev.engram.machine.internal.nn.Pass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * A query, and what the checker should make of it.
 *
 * @param bearings any of these is right
 */
public record CheckerLesson(Query query, Set<Bearing> bearings, boolean negative) {
    private static final List<Bearing> BEARINGS = List.of(Bearing.values());

    /**
     * The loss on some lessons.
     *
     * @param doubt the share of each lesson that is spread over all bearings, which keeps generated text from teaching certainty
     */
    static NDArray loss(Pass pass, List<CheckerLesson> lessons, double doubt) {
        Checker.Outputs outputs =
                Checker.read(pass, lessons.stream().map(CheckerLesson::query).toList());
        List<float[]> masks = new ArrayList<>();
        for (CheckerLesson lesson : lessons) {
            float[] mask = new float[BEARINGS.size()];
            Arrays.fill(mask, 1e-6f);
            lesson.bearings().forEach(bearing -> mask[BEARINGS.indexOf(bearing)] = 1);
            masks.add(mask);
        }
        NDArray chances = outputs.bearings().logSoftmax(1);
        NDArray right = chances.exp()
                .mul(pass.matrix(masks, BEARINGS.size()))
                .sum(new int[] {1})
                .log();
        List<float[]> negative = lessons.stream()
                .map(lesson -> new float[] {lesson.negative() ? 1 : 0})
                .toList();
        return Losses.decisions(outputs.negative(), pass.matrix(negative, 1))
                .sub(right.sum())
                .sub(chances.sum().mul(pass.number(doubt / BEARINGS.size())));
    }
}
