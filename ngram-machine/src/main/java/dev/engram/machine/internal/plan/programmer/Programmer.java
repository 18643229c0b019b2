package dev.engram.machine.internal.plan.programmer;

import dev.engram.machine.internal.layers.Memo;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.plan.names.Linking;
import dev.engram.machine.internal.program.Reach;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns a question into its surest program that has an answer. */
public final class Programmer implements Answerer {
    public static final String NAME = "programmer";

    /** While no program is this sure, further peers are tried. */
    private static final double SURE = 0.5;

    private final Lexicon lexicon;
    private final List<Token> guesses;
    private final Weights weights;

    /** Questions of one wording mostly get one program, and then the network need not run again. */
    private final Memo<BeamSearch.Place, float[]> confidences = new Memo<>(20_000);

    public Programmer(Repertoire repertoire, SavedNetwork part) {
        this.lexicon = new Lexicon(repertoire, part.vocabulary());
        this.weights = Weights.readOnly(part.weights());
        this.guesses = repertoire.pretrained() ? List.of() : repertoire.everyLink();
    }

    @Override
    public @Nullable Solution solve(Linking linking, Scope scope, double minConfidence) {
        try (LazyDecoding decoding = new LazyDecoding(linking)) {
            Solution best = null;
            for (Reach sideways : List.of(Reach.LATEST, Reach.RECENT, Reach.ALL)) {
                CodeAssist assist = new CodeAssist(scope, lexicon.repertoire(), linking.symbols(), guesses, sideways);
                double least = sideways == Reach.LATEST ? minConfidence : Math.max(minConfidence, SURE);
                Solution found = new BeamSearch(assist, linking.wording(), decoding, confidences, least).solve(linking);
                best = found == null ? best : found;
                if (!assist.wentSideways() || (best != null && best.confidence() >= SURE)) {
                    break;
                }
            }
            return best;
        }
    }

    @Override
    public void close() {
        weights.close();
    }

    /** Starts the network on a question only when a confidence is not remembered. */
    private final class LazyDecoding implements Supplier<Decoding>, AutoCloseable {
        private final Linking linking;
        private @Nullable Pass pass;
        private @Nullable Decoding decoding;

        LazyDecoding(Linking linking) {
            this.linking = linking;
        }

        @Override
        public Decoding get() {
            if (decoding == null) {
                pass = weights.newPass();
                decoding = new Decoding(pass, lexicon, List.of(new Phrasing(linking.wording())), Noise.NONE);
            }
            return decoding;
        }

        @Override
        public void close() {
            if (pass != null) {
                pass.close();
            }
        }
    }
}
