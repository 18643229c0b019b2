package dev.engram.machine.internal.plan.prose;

import static java.util.Objects.requireNonNull;

import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.StepQuestion;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.questions.Split;
import dev.engram.machine.internal.read.Claim;
import dev.engram.machine.internal.read.ProseSteps;
import dev.engram.machine.internal.time.Tense;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the program for a question that asks who, what, where and so on, or yes or no. */
public final class ProsePlanner {
    private static final double MAY_BE_COMPOUND = 0.1;

    private final ProsePrograms programs;
    private final Decomposition question;
    private final Split split;

    public ProsePlanner(ProsePrograms programs, Decomposition question) {
        this.programs = programs;
        this.question = question;
        this.split = question.split();
    }

    /** A chain of facts comes first, since it needs no reader. Then the question is asked whole, and in parts if that leaves something to gain. */
    public @Nullable Solution solve() {
        Solution chain = question.isCompound() ? programs.chained(question) : null;
        if (ProsePrograms.isSure(chain) && split.amount() == Amount.ONE) {
            return chain;
        }
        if (programs.prose.findsOnlyGivenFacts(question.text(), programs.now)) {
            // Programs of hops join and count those exactly.
            return split.inner() == null && split.amount() != Amount.COUNT ? programs.simple(question.text()) : null;
        }
        Solution whole = programs.simple(question.text());
        return switch (split.amount()) {
            case ONE ->
                question.isCompound() && !answersAll(whole)
                        ? new Candidates(programs, question).best()
                        : longer(
                                ProsePrograms.isSure(whole) || !mayHideAHop()
                                        ? whole
                                        : ProsePrograms.surest(whole, programs.chained(question)));
            case LIST -> list(whole, chain);
            case COUNT -> count(whole, chain);
        };
    }

    /** For a question about two things whose answers were not sure: what is read of it whole stands only if it is sure, or all there is. */
    public @Nullable Solution choose(@Nullable Solution compared) {
        Solution whole = programs.simple(question.text());
        if (ProsePrograms.isSure(whole) || !programs.mayRead()) {
            return ProsePrograms.surest(compared, whole);
        }
        return compared != null ? compared : ProsePrograms.surest(whole, programs.bridged(question.text()));
    }

    /** Yes or no. Null if no sentence says. */
    public @Nullable Solution check() {
        if (!programs.mayRead()) {
            return null;
        }
        NestedQuestion nesting = new NestedQuestion(programs, split);
        Solution nested = nesting.solve((outer, steps) -> steps.add(new Step.Check(outer)));
        return !nesting.isNested() || ProsePrograms.isSure(nested)
                ? nested
                : ProsePrograms.surest(
                        nested, programs.run(List.of(new Step.Check(StepQuestion.of(question.text()))), List.of()));
    }

    /** "Which building does Ravi work in?" may be about his team. A question about an event, or one that asks when, is about the thing that it names. */
    private boolean mayHideAHop() {
        return question.compoundChance() >= MAY_BE_COMPOUND
                || (Tense.of(question.text()) != Tense.PAST && !Decomposition.asksWhen(question.text()));
    }

    /** A question in the singular may have several answers. Where it has, others are looked for. */
    private @Nullable Solution longer(@Nullable Solution whole) {
        if (whole == null || !programs.mayRead() || !programs.prose.hasSeveral(question.text(), programs.now)) {
            return whole;
        }
        long sure = whole.answers().stream()
                .filter(answer -> answer.confidence() >= ProseSteps.SURE)
                .count();
        Solution list = new NestedQuestion(programs, Split.none(split.whole(), Amount.LIST)).solve(programs::collect);
        boolean keepsIt = list != null
                && (sure == 0
                        || list.answers().stream()
                                .anyMatch(member -> !Collections.disjoint(
                                        Terms.of(member.symbol().text()), Terms.of(ProsePrograms.answer(whole)))));
        return list != null && keepsIt && list.answers().size() >= Math.max(2, sure) ? list : whole;
    }

    private @Nullable Solution list(@Nullable Solution whole, @Nullable Solution chain) {
        Solution list = nesting(whole).solve(programs::collect);
        if (!ProsePrograms.isSure(list) && split.inner() != null) {
            list = new NestedQuestion(programs, Split.none(split.whole(), Amount.LIST)).solve(programs::collect);
        }
        return ProsePrograms.isSure(list)
                        && (!ProsePrograms.isSure(whole)
                                || requireNonNull(list).answers().size() > 1)
                ? list
                : ProsePrograms.surest(whole, chain);
    }

    /** A number that is stated is not counted. */
    private @Nullable Solution count(@Nullable Solution whole, @Nullable Solution chain) {
        boolean isStated = whole != null && Claim.hasNumber(ProsePrograms.answer(whole));
        if (isStated && ProsePrograms.isSure(whole) && (split.inner() == null || answersAll(whole))) {
            return whole;
        }
        if (ProsePrograms.isSure(chain) && Claim.hasNumber(ProsePrograms.answer(requireNonNull(chain)))) {
            return chain;
        }
        Solution counted = count(new NestedQuestion(programs, split));
        if (!ProsePrograms.isSure(counted) && split.inner() != null) {
            // What looks like an inner question, as "the band's repertoire" does, may only say what is counted.
            counted = count(new NestedQuestion(programs, Split.none(split.whole(), Amount.COUNT)));
        }
        return ProsePrograms.isSure(counted) ? counted : isStated || !ProsePrograms.isSure(whole) ? whole : null;
    }

    private @Nullable Solution count(NestedQuestion nesting) {
        Solution members = nesting.solve(programs::collect);
        if (members == null || !ProsePrograms.isSure(members) || !programs.mayRead()) {
            return null;
        }
        if (Claim.hasNumber(ProsePrograms.answer(members)) && members.answers().size() == 1) {
            return nesting.isNested() ? members : null;
        }
        // One mention in a conversation seldom says how many there are, unless others are known to be over.
        Finding finding = members.answers().get(0).finding();
        if (members.answers().size() == 1
                && finding != null
                && finding.excerpt().source().speaker() != null
                && !programs.prose.hasChanged(split.whole(), programs.now)) {
            return null;
        }
        // Only now is it known that there is something to count: having found nothing does not make the number 0.
        return nesting.solve((outer, steps) -> steps.add(new Step.Count(programs.collect(outer, steps))));
    }

    private NestedQuestion nesting(@Nullable Solution whole) {
        return new NestedQuestion(programs, answersAll(whole) ? Split.none(split.whole(), split.amount()) : split);
    }

    /** Whether it is sure, and its evidence has most of the inner phrase, and of the words around that. */
    private boolean answersAll(@Nullable Solution whole) {
        String inner = split.inner();
        return whole != null
                && ProsePrograms.isSure(whole)
                && !programs.prose.isUndone(whole.answers().get(0))
                && (inner == null
                        || Stream.of(inner, split.before() + " " + split.after())
                                .allMatch(words -> ProsePrograms.covered(
                                                words, whole.answers().get(0))
                                        > 0.5));
    }
}
