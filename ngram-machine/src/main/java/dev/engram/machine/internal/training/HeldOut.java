package dev.engram.machine.internal.training;

import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.corpus.Narrowing;
import dev.engram.machine.internal.model.Example;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.Score;
import dev.engram.machine.internal.nn.Memo;
import dev.engram.machine.internal.programmer.Scope;
import dev.engram.machine.internal.story.StorySkill;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Examples, split into those to learn from and those to score on.
 *
 * @param scored a tenth of them, and at most {@link #MOST}
 */
record HeldOut(List<Example> taught, List<Example> scored) {
    private static final int MOST = 500;

    static HeldOut split(List<Example> examples, Random random) {
        List<Example> shuffled = new ArrayList<>(examples);
        Collections.shuffle(shuffled, random);
        int count = Math.min(MOST, examples.size() / 10);
        return new HeldOut(shuffled.subList(count, shuffled.size()), shuffled.subList(0, count));
    }

    /** The share of the scored examples that get exactly their answers, at the default confidence. */
    double accuracy(StorySkill skill) {
        // Questions about the same documents share one story, which may be long.
        Memo<List<String>, Scope> last = new Memo<>(1);
        return Score.of(scored, example -> {
                    Scope scope = last.get(example.story(), story -> encode(story, skill));
                    return skill.solve(
                            example.question(), scope, name -> List.of(), AskOptions.DEFAULT.minConfidence());
                })
                .accuracy();
    }

    private static Scope encode(List<String> story, StorySkill skill) {
        FactTable facts = new FactTable();
        skill.encode(List.of(Narrative.of(Narrowing.latest(story)))).forEach(facts::addAll);
        return Scope.forTraining(facts, skill.singleValued());
    }
}
