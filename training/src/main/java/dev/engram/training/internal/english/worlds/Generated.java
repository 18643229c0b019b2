package dev.engram.training.internal.english.worlds;

import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.plan.programmer.Trace;
import dev.engram.machine.internal.questions.Amount;

/**
 * A generated question.
 *
 * @param text with names in [brackets], the phrase that an inner question answers in «guillemets», and ^ before each word
 *     that "which" stands for
 * @param aboutSomeone whether that inner phrase stands for a person or a group
 * @param trace its program, or that none answers it
 */
public record Generated(String text, Amount amount, boolean aboutSomeone, Trace trace, FactTable facts) {
    /** With only its names marked. */
    String question() {
        return Phrasebook.unmarked(text);
    }
}
