package dev.engram.machine.internal.encode.stories;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.TextStates;
import dev.engram.machine.internal.layers.Vocabulary;
import java.util.List;

/** Says which kind of wording a text has, and which of its words fill the blanks. Its outputs are logits. */
public final class WordingNetwork {
    /** The kind of a text that means nothing. */
    public static final int NOTHING = 0;

    /** A word's tag: it is the wording's own, or it starts a name, or it continues one. */
    public static final int LITERAL = 0;

    public static final int STARTS = 1;
    public static final int CONTINUES = 2;
    public static final int TAGS = 3;

    private final Pass pass;
    private final TextStates states;

    public WordingNetwork(Pass pass, Vocabulary vocabulary, List<int[]> texts) {
        this.pass = pass;
        this.states = TextStates.read(pass, "text", vocabulary, texts);
    }

    /** A word's slot is its number, counted from 1. */
    public int slots() {
        return states.slotCount();
    }

    /** [texts, 1 + meanings] */
    public NDArray kinds(int meanings) {
        return pass.linear("kind", states.summary(), 1 + meanings);
    }

    /** [texts, slots, TAGS] */
    public NDArray tags() {
        return pass.linear("tag", states.slots(), TAGS, 0.1);
    }
}
