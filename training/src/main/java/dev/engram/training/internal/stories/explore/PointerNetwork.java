package dev.engram.training.internal.stories.explore;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.types.Shape;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.TextStates;
import dev.engram.machine.internal.layers.Vocabulary;
import java.util.List;

/**
 * P(tuple | sentence), as logits. A tuple's two symbols are pointers to slots of the sentence. Slot 0 points to the <em>topic</em> of the sentence before, which is a pointer too, so a chain of pronouns resolves.
 */
final class PointerNetwork {

    /** Pointers start out nearly uniform, so that no reading is favoured by chance. */
    private static final double POINTER_GAIN = 0.1;

    private final Pass pass;
    private final TextStates states;

    PointerNetwork(Pass pass, Vocabulary vocabulary, List<int[]> sentences) {
        this.pass = pass;
        this.states = TextStates.read(pass, "encoder", vocabulary, sentences);
    }

    int slots() {
        return states.slotCount();
    }

    /** [sentences, WIDTH] */
    NDArray summary() {
        return states.summary();
    }

    /** [sentences, slots × slots]: where the earlier and the later symbol start. */
    NDArray pairs() {
        int slots = slots();
        float[] ordered = new float[slots * slots];
        for (int earlier = 0; earlier < slots; earlier++) {
            for (int later = 0; later <= earlier; later++) {
                ordered[earlier * slots + later] = TextStates.NEVER;
            }
        }
        return pointer("earlier")
                .expandDims(2)
                .add(pointer("later").expandDims(1))
                .add(pass.floats(ordered, slots, slots))
                .reshape(new Shape(-1, (long) slots * slots));
    }

    /** [sentences, slots]: what a pronoun in the next sentence would stand for. */
    NDArray topics() {
        return pointer("topic");
    }

    private NDArray pointer(String name) {
        return pass.linear("encoder." + name, states.slots(), 1, POINTER_GAIN)
                .squeeze(2)
                .add(states.padding());
    }
}
