package dev.engram.machine.internal.chains;

import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.layers.WordVectors;
import dev.engram.machine.internal.questions.Cue;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Gives each hop of a chain the word of the question that names it, if one does, and tells the chain's traits from that. */
final class Alignment {
    private static final int NONE = -1;
    private static final double LEAST = 0.1;
    /** What two hops lose if their words are in the wrong order. */
    private static final double INVERSION = 0.4;

    /** Between two words, these show that they name two hops. */
    private static final Pattern NESTS = Pattern.compile("(?i).*(?:['’]s\\b|\\b(?:the|that|who|whose|where)\\b).*");

    private static final Pattern NAME = Pattern.compile("\\p{Lu}\\p{Ll}.*|.*\\d.*");

    private final Chain.Start start;
    private final List<Cue> cues;
    private final List<Hop> hops;
    /** The cues outside the name. */
    private final int[] free;

    private int[] best;
    private double bestScore = -1;

    Alignment(Chain.Start start, List<Hop> hops) {
        this.start = start;
        this.cues = start.cues();
        this.hops = hops;
        this.free = IntStream.range(0, cues.size())
                .filter(cue -> !range(cue).overlaps(start.name()))
                .toArray();
        this.best = new int[hops.size()];
        search(new int[hops.size()], 0, 0);
    }

    Map<Trait, Double> traits() {
        Map<Trait, Double> traits = new EnumMap<>(Trait.class);
        ObjDoubleConsumer<Trait> add = (trait, value) -> traits.merge(trait, value, Double::sum);
        add.accept(Trait.CHAIN, 1);
        add.accept(
                Trait.TELLING_START,
                cues.stream()
                        .filter(cue -> cue.word().start() >= start.name().start()
                                && cue.word().end() <= start.name().end())
                        .mapToDouble(Cue::telling)
                        .max()
                        .orElse(0));
        add.accept(Trait.SINGLE, hops.size() == 1 ? 1 : 0);
        for (int at = 0; at < hops.size(); at++) {
            Hop hop = hops.get(at);
            double asked = best[at] == NONE ? 0 : hop.named[best[at]];
            double unasked = (1 - asked) * (1 - asked);
            add.accept(
                    Trait.ASKED,
                    best[at] == NONE ? 0 : asked * cues.get(best[at]).telling());
            add.accept(Trait.UNASKED, unasked);
            add.accept(Trait.UNASKED_BACK, hop.edge.link().direction() == Direction.BACKWARD ? unasked : 0);
            add.accept(Trait.UNASKED_ALIKE, unasked * hop.alike);
            add.accept(Trait.UNASKED_WORDS, unasked * hop.edge.saying().words().size() / 2);
            add.accept(
                    Trait.ASIDE,
                    hop.edge
                                    .qualified()
                                    .filter(object ->
                                            Collections.disjoint(Terms.of(object.text()), Terms.of(start.question())))
                                    .isPresent()
                            ? 1
                            : 0);
            add.accept(Trait.WRONG_WAY, best[at] == NONE ? 0 : asked * (1 - hop.agrees[best[at]]));
            add.accept(
                    Trait.WRONG_KIND,
                    best[at] == NONE ? 0 : asked * (cues.get(best[at]).kinds().any() - hop.suits[best[at]]));
            add.accept(
                    Trait.KIND_ASKED,
                    unasked
                            * Arrays.stream(free)
                                    .filter(cue -> !isTaken(cue))
                                    .mapToDouble(cue -> hop.suits[cue])
                                    .max()
                                    .orElse(0));
            add.accept(Trait.DISORDER, inversions(best, at));
            add.accept(Trait.IMPLIED, hop.edge.isImplied() ? 1 : 0);
            add.accept(Trait.OLDER, hop.isLatest ? 0 : 1);
            add.accept(Trait.MISREAD, -Math.log(hop.edge.fact().fact().confidence()));
            add.accept(
                    Trait.CROWDED,
                    Math.log(Math.max(1, hop.edge.excerpt().facts().size())));
            add.accept(Trait.DOUBTED, -Math.log(Math.max(0.01, hop.holds)));
            add.accept(
                    Trait.SAME_SENTENCE,
                    at > 0 && hop.edge.excerpt().equals(hops.get(at - 1).edge.excerpt()) ? 1 : 0);
            traits.put(Trait.OVERSHOT, at == 0 ? 0 : unasked * start.wanted().agreement(hops.get(at - 1).kinds));
            double likeness = WordVectors.likeness(start.focus(), Word.keys(Word.split(hop.to.text())));
            traits.merge(at + 1 == hops.size() ? Trait.END_LIKENESS : Trait.PASSED_LIKENESS, likeness, Math::max);
            traits.put(Trait.LAST_UNASKED, unasked);
        }
        for (int cue : free) {
            double telling = cues.get(cue).telling();
            double unmet =
                    1 - hops.stream().mapToDouble(hop -> hop.met[cue]).max().orElseThrow();
            double unnamed =
                    1 - hops.stream().mapToDouble(hop -> hop.named[cue]).max().orElseThrow();
            add.accept(Trait.UNNAMED, telling * unnamed);
            double unsuited = unmet
                    * (1
                            - hops.stream()
                                    .mapToDouble(hop -> hop.suits[cue])
                                    .max()
                                    .orElseThrow());
            boolean isName = range(cue).start() > 0
                    && NAME.matcher(range(cue).of(start.question())).matches();
            add.accept(Trait.UNMET, isName ? 0 : telling * unmet);
            add.accept(isName ? Trait.UNMET_NAMES : Trait.UNMET_OTHER, (isName ? 1 : 1 - telling) * unmet);
            add.accept(Trait.UNMET_KIND, isName ? 0 : cues.get(cue).kinds().any() * unsuited);
            add.accept(Trait.TWICE, hasOwnHop(cue) ? 0 : telling * (1 - unmet));
            traits.merge(Trait.WORST_UNMET, isName ? 0 : telling * (hasOwnHop(cue) ? unmet : 1), Math::max);
        }
        Hop last = hops.get(hops.size() - 1);
        add.accept(Trait.FOCUS, free.length == 0 ? 0 : last.met[free[0]]);
        add.accept(Trait.OTHER_KIND, -Math.log(0.02 + start.wanted().agreement(last.kinds)));
        return traits;
    }

    /** The word that names a hop; or else its relation, which the question leaves unsaid. */
    String word(int hop) {
        return best[hop] == NONE
                ? hops.get(hop).edge.link().relation().text()
                : range(best[hop]).of(start.question());
    }

    private void search(int[] chosen, int at, double score) {
        if (at == hops.size()) {
            if (score > bestScore) {
                bestScore = score;
                best = chosen.clone();
            }
            return;
        }
        Hop hop = hops.get(at);
        for (int cue : free) {
            chosen[at] = cue;
            if (hop.named[cue] >= LEAST && Arrays.stream(chosen, 0, at).noneMatch(taken -> taken == cue)) {
                double fit = hop.named[cue]
                        * (1 + cues.get(cue).telling())
                        * (1 + hop.agrees[cue])
                        * (2 + hop.suits[cue])
                        / 10;
                search(chosen, at + 1, score + fit - INVERSION * inversions(chosen, at));
            }
        }
        chosen[at] = NONE;
        search(chosen, at + 1, score);
    }

    /** How many earlier hops have their words on the same side of the name as this one, and further from it. */
    private int inversions(int[] chosen, int at) {
        return chosen[at] == NONE
                ? 0
                : (int) Arrays.stream(chosen, 0, at)
                        .filter(cue -> cue != NONE
                                && isBefore(cue) == isBefore(chosen[at])
                                && (cue < chosen[at]) == isBefore(cue))
                        .count();
    }

    /** Whether a cue is that of a hop, or makes one phrase with that, as "chief" does with "engineer". */
    private boolean hasOwnHop(int cue) {
        return Arrays.stream(best)
                .filter(taken -> taken != NONE)
                .anyMatch(taken -> taken == cue
                        || (Math.abs(taken - cue) <= 2
                                && isBefore(taken) == isBefore(cue)
                                && !NESTS.matcher(start.question()
                                                .substring(
                                                        range(Math.min(taken, cue))
                                                                .end(),
                                                        range(Math.max(taken, cue))
                                                                .start()))
                                        .matches()));
    }

    private boolean isTaken(int cue) {
        return Arrays.stream(best).anyMatch(taken -> taken == cue);
    }

    private boolean isBefore(int cue) {
        return range(cue).start() < start.name().start();
    }

    private Range range(int cue) {
        return new Range(cues.get(cue).word().start(), cues.get(cue).word().end());
    }
}
