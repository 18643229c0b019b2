package dev.engram.training.internal.programmer;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.plan.programmer.Choice;
import dev.engram.machine.internal.plan.programmer.Decoding;
import dev.engram.machine.internal.plan.programmer.Lexicon;
import dev.engram.machine.internal.plan.programmer.Phrasing;
import dev.engram.machine.internal.plan.programmer.Trace;
import dev.engram.training.internal.descent.Losses;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/** Scores programs that have been written, all at once. */
public final class TraceScores {
    private final Pass pass;
    private final List<Trace> traces;
    private final List<Moment> moments = new ArrayList<>();

    /** The logits of the traces that have a choice of some number. */
    private record Moment(int number, List<Integer> traces, NDArray logits) {}

    public TraceScores(Pass pass, Lexicon lexicon, List<Trace> traces, Noise noise) {
        this.pass = pass;
        this.traces = traces;
        List<Phrasing> questions =
                traces.stream().map(Trace::question).distinct().toList();
        Decoding decoding = new Decoding(pass, lexicon, questions, noise);
        List<Integer> live = IntStream.range(0, traces.size()).boxed().toList();
        List<Decoding.Cursor> cursors = traces.stream()
                .map(trace -> decoding.start(questions.indexOf(trace.question())))
                .toList();
        while (!live.isEmpty()) {
            int number = moments.size();
            Decoding.Scores scores = decoding.next(
                    cursors, live.stream().map(i -> choice(i, number).options()).toList());
            moments.add(new Moment(number, live, scores.logits()));
            List<Integer> going = new ArrayList<>();
            cursors = new ArrayList<>();
            for (int row = 0; row < live.size(); row++) {
                if (traces.get(live.get(row)).choices().size() > number + 1) {
                    going.add(live.get(row));
                    cursors.add(scores.after()
                            .get(row)
                            .get(choice(live.get(row), number).chosen()));
                }
            }
            live = going;
        }
    }

    /** [traces]: log π(program | question). */
    public NDArray logProbabilities() {
        NDArray sums = pass.floats(new float[traces.size()], traces.size());
        for (Moment moment : moments) {
            NDArray chosen = moment.logits()
                    .logSoftmax(1)
                    .mul(targets(moment, (choice, option) -> option == choice.chosen() ? 1 : 0))
                    .sum(new int[] {1});
            float[] spread = new float[traces.size() * moment.traces().size()];
            for (int row = 0; row < moment.traces().size(); row++) {
                spread[moment.traces().get(row) * moment.traces().size() + row] = 1;
            }
            sums = sums.add(
                    pass.floats(spread, traces.size(), moment.traces().size()).matMul(chosen));
        }
        return sums;
    }

    /** The policy's entropy, summed over all choices. */
    public NDArray entropy() {
        return sum(moment -> {
            NDArray logs = moment.logits().logSoftmax(1);
            return logs.exp().mul(logs).sum().neg();
        });
    }

    /** How far the tokens' confidences are from what their choices say is right, summed. */
    NDArray miscalibration() {
        return sum(moment -> Losses.decisions(
                moment.logits(),
                targets(moment, (choice, option) -> choice.right().get(option))));
    }

    private NDArray sum(Function<Moment, NDArray> term) {
        return moments.stream().map(term).reduce(NDArray::add).orElseThrow();
    }

    private NDArray targets(Moment moment, ToDoubleBiFunction<Choice, Integer> target) {
        int most = (int) moment.logits().size(1);
        float[] targets = new float[moment.traces().size() * most];
        for (int row = 0; row < moment.traces().size(); row++) {
            Choice choice = choice(moment.traces().get(row), moment.number());
            for (int option = 0; option < choice.options().size(); option++) {
                targets[row * most + option] = (float) target.applyAsDouble(choice, option);
            }
        }
        return pass.floats(targets, moment.traces().size(), most);
    }

    private Choice choice(int trace, int number) {
        return traces.get(trace).choices().get(number);
    }
}
