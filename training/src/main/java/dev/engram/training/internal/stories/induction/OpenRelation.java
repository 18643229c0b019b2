package dev.engram.training.internal.stories.induction;

import dev.engram.machine.internal.encode.stories.Template;
import java.util.BitSet;

/**
 * A relation that a search may shape.
 *
 * @param staged whether it stands for a row of {@link #STAGES} relations, of which each wording states one
 * @param open the numbers of the wordings whose facts in it may still change
 */
record OpenRelation(int relation, Signature signature, boolean staged, BitSet open) {
    static final int STAGES = 64;

    boolean covers(Template template) {
        return template.relation() >= relation && template.relation() < relation + (staged ? STAGES : 1);
    }
}
