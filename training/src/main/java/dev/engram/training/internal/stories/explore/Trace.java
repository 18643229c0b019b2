package dev.engram.training.internal.stories.explore;

import dev.engram.training.internal.stories.corpus.StoryLesson;
import dev.engram.training.internal.stories.corpus.Text;
import java.util.List;

/**
 * A way from a question's name through its story to an answer.
 *
 * @param name the slot of the question's unit that it starts from
 * @param form what is left of the question without that name and its rare units
 * @param precision of the answers that its exploration gave to questions of that form
 * @param exploration tells apart the explorations of one training run
 */
public record Trace(
        StoryLesson lesson, int name, String form, List<Crossing> crossings, double precision, int exploration) {
    /**
     * One step, across one sentence. Slot 0 is the topic of the sentence before.
     *
     * @param sentence its place in the story
     * @param topic the slot of that topic in the sentence before
     */
    public record Crossing(int sentence, int from, int to, int topic, boolean ends) {}

    public Text sentence(Crossing crossing) {
        return lesson.story().get(crossing.sentence());
    }

    /** The unit at a slot of a crossing's sentence. */
    public String unit(Crossing crossing, int slot) {
        return slot == 0
                ? lesson.story().get(crossing.sentence() - 1).units().get(crossing.topic() - 1)
                : sentence(crossing).units().get(slot - 1);
    }

    /** The unit that the way has got to before a step; before step 0 that is the name. */
    public String reached(int step) {
        return step == 0
                ? lesson.question().units().get(name - 1)
                : unit(crossings.get(step - 1), crossings.get(step - 1).to());
    }

    Trace withPrecision(double precision) {
        return new Trace(lesson, name, form, crossings, precision, exploration);
    }
}
