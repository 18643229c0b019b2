package dev.engram.training.internal.programmer;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Rows;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.plan.programmer.Attempt;
import dev.engram.machine.internal.plan.programmer.Choice;
import dev.engram.machine.internal.plan.programmer.CodeAssist;
import dev.engram.machine.internal.plan.programmer.Decoding;
import dev.engram.machine.internal.plan.programmer.Lexicon;
import dev.engram.machine.internal.plan.programmer.PartialProgram;
import dev.engram.machine.internal.plan.programmer.Phrasing;
import dev.engram.machine.internal.plan.programmer.Token;
import dev.engram.machine.internal.plan.programmer.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes programs by the policy, many at once. */
public final class Sampling {
    private Sampling() {}

    /** One program while it is written. */
    private static final class Writing {
        final Phrasing question;
        final CodeAssist assist;
        final List<Choice> choices = new ArrayList<>();
        Decoding.Cursor cursor;
        List<Token> options = List.of();
        Set<Symbol> answers = Set.of();
        PartialProgram partial;

        Writing(Phrasing question, CodeAssist assist, Decoding.Cursor cursor) {
            this.question = question;
            this.assist = assist;
            this.cursor = cursor;
            this.partial = assist.start();
            this.options = assist.options(partial);
        }

        void choose(int chosen, Decoding.Cursor moved) {
            choices.add(new Choice(options, chosen));
            PartialProgram next = assist.after(partial, options.get(chosen));
            options = next == null || next.isFinished() ? List.of() : assist.options(next);
            answers = next != null && next.isFinished() ? next.symbols() : answers;
            partial = next == null ? partial : next;
            cursor = moved;
        }
    }

    /**
     * One attempt for each question, with the code assist of the same index.
     *
     * @param random null to take the most probable token each time
     */
    public static List<Attempt> write(
            Weights weights,
            Lexicon lexicon,
            List<Phrasing> questions,
            List<CodeAssist> assists,
            @Nullable Random random) {
        try (Pass pass = weights.newPass()) {
            List<Phrasing> distinct = questions.stream().distinct().toList();
            Decoding decoding = new Decoding(pass, lexicon, distinct, Noise.NONE);
            List<Writing> all = IntStream.range(0, questions.size())
                    .mapToObj(i -> new Writing(
                            questions.get(i), assists.get(i), decoding.start(distinct.indexOf(questions.get(i)))))
                    .toList();
            for (List<Writing> live = going(all); !live.isEmpty(); live = going(live)) {
                Decoding.Scores scores = decoding.next(
                        live.stream().map(writing -> writing.cursor).toList(),
                        live.stream().map(writing -> writing.options).toList());
                int most = (int) scores.logits().size(1);
                float[] policy = scores.logits().softmax(1).toFloatArray();
                for (int row = 0; row < live.size(); row++) {
                    int chosen = random == null ? Rows.argMax(policy, row, most) : Rows.draw(policy, row, most, random);
                    live.get(row).choose(chosen, scores.after().get(row).get(chosen));
                }
            }
            return all.stream()
                    .map(writing -> new Attempt(new Trace(writing.question, writing.choices), writing.answers))
                    .toList();
        }
    }

    private static List<Writing> going(List<Writing> writings) {
        return writings.stream().filter(writing -> !writing.options.isEmpty()).toList();
    }
}
