package dev.engram.training.internal.stories.tweak;

import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.stories.Move;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.machine.internal.program.Reach;
import dev.engram.training.internal.stories.corpus.StoryLesson;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Learns which links are single-valued. A link is, if saying so costs no reward, and makes hops over all tuples more
 * often right: then the answers have shown that a new value puts the old one out of date.
 */
final class Cardinality {
    private static final int JUDGES = 2000;

    /** More than a few mislabelled examples could give. */
    private static final double MIN_GAIN = 2;

    private Cardinality() {}

    static Structure learn(ParsedCorpus parsed, Structure start, Map<Wording, List<Script.Rated>> scripts) {
        List<StoryLesson> judges = Batches.spread(parsed.lessons(), JUDGES);
        Map<Wording, List<Script.Rated>> overAll = new TreeMap<>();
        scripts.forEach((wording, rated) -> overAll.put(
                wording, rated.stream().map(Cardinality::overAllTuples).toList()));
        Structure structure = start;
        for (int relation = 0; relation < start.schema().relations().size(); relation++) {
            for (Direction direction : Direction.values()) {
                Structure changed = structure.with(structure.schema().withSingleValued(relation, direction));
                Rewards without = new Rewards(parsed, structure);
                Rewards with = new Rewards(parsed, changed);
                double gain = with.total(judges, overAll) - without.total(judges, overAll);
                if (gain >= MIN_GAIN && with.total(judges, scripts) >= without.total(judges, scripts) - 0.01 * gain) {
                    structure = changed;
                }
            }
        }
        return structure;
    }

    private static Script.Rated overAllTuples(Script.Rated rated) {
        List<Move> moves = rated.script().moves().stream()
                .map(move -> new Move(Reach.ALL, move.relation(), move.direction()))
                .toList();
        return new Script.Rated(new Script(rated.script().name(), moves), rated.precision());
    }
}
