package dev.engram.training.internal.stories.tweak;

import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.model.Wording;
import dev.engram.training.internal.stories.corpus.Corpus;
import dev.engram.training.internal.stories.corpus.Text;
import dev.engram.training.internal.stories.explore.Trace;
import dev.engram.training.internal.stories.explore.Trace.Crossing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Which units are names: those that traces pass through, answers, rare units, and whatever else stands where they do.
 */
final class Names {
    /** A unit that traces use less often than this, for each time that they pass it by, was used by chance. */
    private static final double MIN_USE = 0.1;

    private final Corpus corpus;
    private final Set<String> names = new HashSet<>();
    private final Set<String> knownLiterals;

    Names(Corpus corpus, List<Trace> traces, Experience earlier) {
        this.corpus = corpus;
        Set<Wording> wordings = new TreeSet<>(earlier.structure().templates().keySet());
        this.knownLiterals = earlier.literals();
        addUsed(traces);
        for (Trace trace : traces) {
            trace.crossings().forEach(crossing -> wordings.add(wording(trace.sentence(crossing))));
        }
        addFillers(wordings);
    }

    boolean contains(String unit) {
        return !knownLiterals.contains(unit) && (names.contains(unit) || corpus.isRare(unit));
    }

    Wording wording(Text text) {
        return Wording.of(text.units().stream()
                .map(unit -> contains(unit) ? Wording.BLANK : unit)
                .toList());
    }

    List<String> in(Text text) {
        return text.units().stream().filter(this::contains).toList();
    }

    /** The number of the blank at a slot that holds a name. The context's slot gives {@link Template#CONTEXT}. */
    int blank(Text text, int slot) {
        return (int) text.units().stream().limit(slot).filter(this::contains).count() - 1;
    }

    private void addUsed(List<Trace> traces) {
        Map<String, Integer> used = new HashMap<>();
        Map<String, Integer> seen = new HashMap<>();
        corpus.lessons().forEach(lesson -> lesson.answers().forEach(unit -> used.merge(unit, 1, Integer::sum)));
        for (Trace trace : traces) {
            List<String> passed = new ArrayList<>(trace.lesson().question().units());
            used.merge(trace.reached(0), 1, Integer::sum);
            for (Crossing crossing : trace.crossings()) {
                passed.addAll(trace.sentence(crossing).units());
                used.merge(trace.unit(crossing, crossing.from()), 1, Integer::sum);
                used.merge(trace.unit(crossing, crossing.to()), 1, Integer::sum);
            }
            passed.forEach(unit -> seen.merge(unit, 1, Integer::sum));
        }
        used.forEach((unit, count) -> {
            if (count >= MIN_USE * seen.getOrDefault(unit, 0)) {
                names.add(unit);
            }
        });
    }

    private void addFillers(Set<Wording> wordings) {
        Set<String> literals = new HashSet<>();
        wordings.forEach(wording -> literals.addAll(wording.literals()));
        Set<String> fillers = new HashSet<>();
        Set<Wording> tried = new HashSet<>(wordings);
        for (Text text : corpus.sentences()) {
            if (tried.add(wording(text))) {
                wordings.stream()
                        .flatMap(wording -> wording.fill(text.units()).stream())
                        .filter(units -> units.stream().noneMatch(literals::contains))
                        .forEach(fillers::addAll);
            }
        }
        names.addAll(fillers);
    }
}
