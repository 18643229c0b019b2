package dev.engram.training.internal.stories.induction;

import dev.engram.index.Symbol;
import dev.engram.training.internal.pairs.Example;
import java.util.BitSet;
import java.util.List;

/**
 * A question with its story, taken apart.
 *
 * @param wordings the numbers of those that the story has
 */
record Problem(Example example, List<Symbol> names, List<Symbol> answers, List<ParsedSentence> story, BitSet wordings) {

    /** The wordings that any of some stories has. */
    static BitSet wordings(List<Problem> problems) {
        BitSet all = new BitSet();
        problems.forEach(problem -> all.or(problem.wordings));
        return all;
    }
}
