package dev.engram.training.internal.stories.tweak;

import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.training.internal.pairs.Tally;
import dev.engram.training.internal.stories.corpus.StoryLesson;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Changes the tuples of single wordings where programs almost match, and keeps each change that raises the reward. It
 * finds what no trace crosses: rare wordings, and endings that only ever take an answer away.
 */
final class Repair {
    private static final int MOST_WORDINGS = 60;
    private static final int MOST_BLANKS = 4;
    private static final int PROBES = 24;
    private static final int JUDGES = 600;

    /** Only the failures of scripts that are mostly right say anything about tuples. */
    private static final double MIN_PRECISION = 0.55;

    private final ParsedCorpus parsed;
    private final Map<Wording, List<Script.Rated>> scripts;
    private final Set<Integer> failing = new HashSet<>();
    private Structure structure;

    Repair(ParsedCorpus parsed, Structure structure, Map<Wording, List<Script.Rated>> scripts) {
        this.parsed = parsed;
        this.structure = structure;
        this.scripts = scripts;
    }

    Structure run() {
        findFailures(parsed.lessons());
        // The wordings most peculiar to the failures come first.
        Tally<Wording> suspects = new Tally<>();
        parsed.bySentence().forEach((wording, lessons) -> {
            int failures = failures(lessons).size();
            if (failures > 0 && wording.blanks() <= MOST_BLANKS && structure.isSimple(wording)) {
                suspects.add(wording, (int) (1000 * failures / Math.sqrt(lessons.size())));
            }
        });
        suspects.top(MOST_WORDINGS).forEach(this::repair);
        return structure;
    }

    private void repair(Wording wording) {
        List<StoryLesson> lessons = parsed.bySentence().getOrDefault(wording, List.of());
        List<StoryLesson> probes = Batches.spread(failures(lessons), PROBES);
        List<StoryLesson> judges = Batches.spread(lessons, JUDGES);
        double probed = reward(structure, probes);
        // A change must do more than a single mislabelled example could.
        double toBeat = reward(structure, judges) + (judges.size() > 20 ? 1.1 : 0.1);
        Structure best = structure;
        for (Structure changed : alternatives(wording)) {
            if (reward(changed, probes) > probed + 0.01) {
                double judged = reward(changed, judges);
                if (judged > toBeat) {
                    toBeat = judged + 0.01;
                    best = changed;
                }
            }
        }
        structure = best;
        findFailures(lessons);
    }

    /** Those that claim the least come first, and win among equals. */
    private List<Structure> alternatives(Wording wording) {
        List<Structure> changes = new ArrayList<>(List.of(structure.with(wording, null)));
        for (int blank = 0; blank < wording.blanks(); blank++) {
            changes.add(structure.withTopicOnly(wording, blank));
        }
        int first = wording.blanks() == 1 ? Template.CONTEXT : 0;
        for (boolean ends : new boolean[] {false, true}) {
            for (int relation = 0; relation < structure.schema().relations().size(); relation++) {
                for (int subject = first; subject < wording.blanks(); subject++) {
                    for (int object = first; object < wording.blanks(); object++) {
                        if (subject != object) {
                            changes.add(structure.with(wording, new Template(relation, subject, object, ends)));
                        }
                    }
                }
            }
        }
        return changes;
    }

    private void findFailures(List<StoryLesson> lessons) {
        Rewards rewards = new Rewards(parsed, structure);
        for (StoryLesson lesson : lessons) {
            List<Script.Rated> own = scripts.getOrDefault(parsed.wording(lesson.question()), List.of());
            if (!own.isEmpty() && own.get(0).precision() >= MIN_PRECISION && rewards.reward(lesson, scripts) < 1) {
                failing.add(lesson.id());
            } else {
                failing.remove(lesson.id());
            }
        }
    }

    private List<StoryLesson> failures(List<StoryLesson> lessons) {
        return lessons.stream().filter(lesson -> failing.contains(lesson.id())).toList();
    }

    private double reward(Structure candidate, List<StoryLesson> lessons) {
        return new Rewards(parsed, candidate).total(lessons, scripts);
    }
}
