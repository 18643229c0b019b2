package dev.engram.machine.internal.plan.prose;

import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.QuestionPart;
import dev.engram.machine.internal.chains.Walk;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.StepQuestion;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.questions.Split;
import dev.engram.machine.internal.read.ProseSteps;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A question with its inner phrases looked up, from the innermost outwards: each by a hop over facts if that is sure, and else by reading. */
final class NestedQuestion {
    /** With the outer question, a program has one part more. */
    private static final int DEEPEST = 3;

    /** An inner answer with less of a chance is none. */
    private static final double HOPELESS = 0.02;

    private final ProsePrograms programs;
    private final List<Step> steps = new ArrayList<>();
    private final List<QuestionPart> parts = new ArrayList<>();
    private final List<String> answers = new ArrayList<>();
    private StepQuestion outer;
    private double chance = 1;

    NestedQuestion(ProsePrograms programs, Split split) {
        this.programs = programs;
        this.outer = StepQuestion.of(split.whole());
        Split next = split;
        while (next != null && parts.size() < DEEPEST) {
            next = lookUp(next);
        }
    }

    /** Whether any phrase was looked up. */
    boolean isNested() {
        return !parts.isEmpty();
    }

    /** Whether some words only answer one of its inner phrases. */
    boolean isInner(String words) {
        return answers.stream().anyMatch(own -> Terms.agree(own, words));
    }

    /** Runs its steps, and then those that put the outer question. */
    @Nullable
    Solution solve(BiConsumer<StepQuestion, List<Step>> asking) {
        List<Step> all = new ArrayList<>(steps);
        asking.accept(outer, all);
        Stream<QuestionPart> last = isNested() ? Stream.of(part(outer, all)) : Stream.empty();
        return ProsePrograms.atMost(
                chance, programs.run(all, Stream.concat(parts.stream(), last).toList()));
    }

    /** Returns what is left of the question, with the answer in it, unless it cannot go on. */
    private @Nullable Split lookUp(Split split) {
        String inner = split.inner();
        String known = answers.isEmpty() ? "" : answers.get(answers.size() - 1);
        int at = inner == null ? -1 : inner.lastIndexOf(known);
        if (inner == null || at < 0) {
            return null;
        }
        StepQuestion question = known.isEmpty()
                ? StepQuestion.of(inner)
                : new StepQuestion(
                        inner.substring(0, at), ProsePrograms.last(steps), inner.substring(at + known.length()));
        List<Step> longer = new ArrayList<>(steps);
        Optional<Walk.Found> chain = known.isEmpty()
                ? programs.hops(Decomposition.of(inner)).filter(found -> found.chance() >= ProseSteps.SURE)
                : Optional.empty();
        chain.ifPresentOrElse(found -> longer.addAll(found.chain().steps()), () -> programs.ask(question, longer));
        Solution solution = programs.run(longer, List.of());
        if (solution == null || solution.bestConfidence() < HOPELESS) {
            // What is left is asked as it stands, and with less trust: one of its phrases has no answer.
            chance = Math.min(chance, isNested() ? ProseSteps.SURE / 2 : 1);
            return null;
        }
        steps.addAll(longer.subList(steps.size(), longer.size()));
        parts.add(part(question, steps));
        answers.add(ProsePrograms.answer(solution));
        chance = Math.min(chance, chain.map(Walk.Found::chance).orElse(1.0));
        outer = new StepQuestion(split.before(), ProsePrograms.last(steps), split.after());
        return Decomposition.of(split.before() + ProsePrograms.answer(solution) + split.after())
                .split();
    }

    private static QuestionPart part(StepQuestion question, List<Step> steps) {
        return new QuestionPart(
                question.before() + (question.blank() == null ? "" : "_" + question.after()),
                steps.get(steps.size() - 1).toString());
    }
}
