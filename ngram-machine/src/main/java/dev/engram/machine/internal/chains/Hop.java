package dev.engram.machine.internal.chains;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.layers.WordVectors;
import dev.engram.machine.internal.questions.Cue;
import dev.engram.machine.internal.questions.Kinds;
import dev.engram.machine.internal.questions.RelationWording;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** One hop of a chain, and how each of a question's cues bears on it. */
final class Hop {
    /** Static word vectors that are nearer than the first say something, and from the second on they are as good as the same word. */
    private static final double NEAR = 0.35;

    private static final double SAME = 0.8;

    final Symbol from;
    final Edge edge;
    final Symbol to;
    final boolean isLatest;
    final double holds;
    /** By cue: how far it names this hop, how far it agrees with its way, and how far its sentence has it at all. */
    final double[] named;

    final double[] agrees;
    final double[] met;
    /** By cue: how far its target is of the kind that the cue leads to. */
    final double[] suits;

    final Kinds kinds;
    /** The probability that it leads from a thing to another of its kind. */
    final double alike;

    /** @param told the sentence that gives its target, which may be later than the edge's */
    Hop(List<Cue> cues, Symbol from, Edge edge, Symbol to, Excerpt told, boolean isLatest, double holds) {
        this.from = from;
        this.edge = edge;
        this.to = to;
        this.isLatest = isLatest;
        this.holds = holds;
        this.named = new double[cues.size()];
        this.agrees = new double[cues.size()];
        this.met = new double[cues.size()];
        RelationWording saying = edge.saying();
        this.suits = new double[cues.size()];
        this.kinds = saying.kinds(edge.link().direction()).and(Kinds.ofName(to));
        this.alike =
                kinds.agreement(saying.kinds(edge.link().direction().opposite()).and(Kinds.ofName(from)));
        Set<String> own = Set.copyOf(Terms.of(String.join(" ", saying.words())));
        Set<String> around = Set.copyOf(Terms.of(String.join(
                " ",
                edge.excerpt().wording(),
                told.wording(),
                Objects.requireNonNullElse(told.source().title(), ""))));
        List<String> ends = Word.keys(Word.split(to.text()));
        for (int i = 0; i < named.length; i++) {
            Cue cue = cues.get(i);
            List<String> word = List.of(cue.word().symbol().key());
            String term = Terms.of(word.get(0)).get(0);
            double forward = cue.leadsForward(saying);
            named[i] = own.contains(term) ? 1 : Math.max(cue.names(saying), nearness(word, saying.words()));
            agrees[i] = edge.link().direction() == Direction.FORWARD ? forward : 1 - forward;
            suits[i] = cue.kinds().agreement(kinds);
            met[i] = around.contains(term) ? 1 : Math.max(named[i], nearness(word, ends));
        }
    }

    private static double nearness(List<String> word, List<String> others) {
        return Math.max(0, Math.min(1, (WordVectors.likeness(word, others) - NEAR) / (SAME - NEAR)));
    }
}
