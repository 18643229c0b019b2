package dev.engram.machine.internal.plan.programmer;

import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Memo;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.names.Linking;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Run;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes one question's program. The surest token is always tried next, so the first program to stop with an answer is
 * the surest one, and a sure question touches the store only for its own steps.
 */
final class BeamSearch {
    /** The most tokens that are tried for one question. */
    private static final int WIDTH = 200;

    private final CodeAssist assist;
    private final Wording wording;
    private final Supplier<Decoding> decoding;
    private final Memo<Place, float[]> confidences;
    private final double minConfidence;
    private final PriorityQueue<Candidate> beam = new PriorityQueue<>(
            Comparator.comparingDouble(Candidate::confidence).reversed());

    /** All that the network's confidence in some options depends on. */
    record Place(Wording wording, List<Token> written, List<Token> options) {}

    /** A token not yet tried. */
    private record Candidate(Prefix prefix, int option, double confidence) {}

    /** The start of a program. The network runs for it only if a confidence is not remembered. */
    private final class Prefix {
        final PartialProgram partial;
        final List<Token> options;
        final @Nullable Candidate origin;
        Decoding.@Nullable Scores scores;

        Prefix(PartialProgram partial, @Nullable Candidate origin) {
            this.partial = partial;
            this.options = assist.options(partial);
            this.origin = origin;
        }

        Decoding.Scores scores() {
            if (scores == null) {
                Decoding.Cursor cursor = origin == null
                        ? decoding.get().start(0)
                        : origin.prefix().scores().after().get(0).get(origin.option());
                scores = decoding.get().next(List.of(cursor), List.of(options));
            }
            return scores;
        }
    }

    BeamSearch(
            CodeAssist assist,
            Wording wording,
            Supplier<Decoding> decoding,
            Memo<Place, float[]> confidences,
            double minConfidence) {
        this.assist = assist;
        this.wording = wording;
        this.decoding = decoding;
        this.confidences = confidences;
        this.minConfidence = minConfidence;
    }

    @Nullable
    Solution solve(Linking linking) {
        extend(new Prefix(assist.start(), null), linking.probability());
        for (int tried = 0; tried < WIDTH && !beam.isEmpty(); ) {
            Candidate candidate = beam.remove();
            PartialProgram partial = assist.after(
                    candidate.prefix().partial, candidate.prefix().options.get(candidate.option()));
            tried += partial == null && assist.guesses() ? 0 : 1;
            if (partial != null && partial.isFinished()) {
                Run run = new Run(new Program(partial.steps()), partial.results());
                return new Solution(run, candidate.confidence(), run.answers(), linking.names(), List.of());
            }
            if (partial != null) {
                extend(new Prefix(partial, candidate), candidate.confidence());
            }
        }
        return null;
    }

    private void extend(Prefix prefix, double confidence) {
        if (prefix.options.isEmpty()) {
            return;
        }
        float[] own = confidences.get(
                new Place(wording, prefix.partial.tokens(), prefix.options),
                place -> Activation.sigmoid(prefix.scores().logits()).toFloatArray());
        for (int option = 0; option < own.length; option++) {
            if (confidence * own[option] >= minConfidence) {
                beam.add(new Candidate(prefix, option, confidence * own[option]));
            }
        }
    }
}
