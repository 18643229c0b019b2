package dev.engram.machine.internal.english;

import static java.util.Objects.requireNonNull;

import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Inquest;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.questions.Split;
import dev.engram.machine.internal.read.Claim;
import dev.engram.machine.internal.read.Inquiry;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the program for a question that asks who, what, where and so on, or yes or no. */
final class Planning {
    private final Programs programs;
    private final Decomposition question;
    private final Split split;

    Planning(Programs programs, Decomposition question) {
        this.programs = programs;
        this.question = question;
        this.split = question.split();
    }

    /** A chain of facts comes first, since it needs no reader. Then the question is asked whole, and in parts if that leaves something to gain. */
    @Nullable
    Solution solve() {
        Solution chain = question.isCompound() ? programs.chained(question) : null;
        if (Programs.isSure(chain) && split.amount() == Amount.ONE) {
            return chain;
        }
        if (programs.inquiry.findsOnlyGivenFacts(question.text(), programs.now)) {
            // Programs of hops join and count those exactly.
            return split.inner() == null && split.amount() != Amount.COUNT ? programs.simple(question.text()) : null;
        }
        Solution whole = programs.simple(question.text());
        return switch (split.amount()) {
            case ONE ->
                question.isCompound() && !answersAll(whole)
                        ? new Rivals(programs, question).best()
                        : longer(Programs.isSure(whole) ? whole : Programs.surest(whole, programs.chained(question)));
            case LIST -> list(whole, chain);
            case COUNT -> count(whole, chain);
        };
    }

    /** For a question about two things whose answers were not sure: what is read of it whole stands only if it is sure, or all there is. */
    @Nullable
    Solution choose(@Nullable Solution compared) {
        Solution whole = programs.simple(question.text());
        if (Programs.isSure(whole) || !programs.mayRead()) {
            return Programs.surest(compared, whole);
        }
        return compared != null ? compared : Programs.surest(whole, programs.bridged(question.text()));
    }

    /** Yes or no. Null if no sentence says. */
    @Nullable
    Solution check() {
        if (!programs.mayRead()) {
            return null;
        }
        Nesting nesting = new Nesting(programs, split);
        Solution nested = nesting.solve((outer, steps) -> steps.add(new Step.Check(outer)));
        return !nesting.isNested() || Programs.isSure(nested)
                ? nested
                : Programs.surest(
                        nested, programs.run(List.of(new Step.Check(Inquest.of(question.text()))), List.of()));
    }

    /** A question in the singular may have several answers. Where it has, others are looked for. */
    private @Nullable Solution longer(@Nullable Solution whole) {
        if (whole == null || !programs.mayRead() || !programs.inquiry.hasSeveral(question.text(), programs.now)) {
            return whole;
        }
        long sure = whole.answers().stream()
                .filter(answer -> answer.confidence() >= Inquiry.SURE)
                .count();
        Solution list = new Nesting(programs, Split.none(split.whole(), Amount.LIST)).solve(programs::collect);
        boolean keepsIt = list != null
                && (sure == 0
                        || list.answers().stream()
                                .anyMatch(member -> !Collections.disjoint(
                                        Terms.of(member.symbol().text()), Terms.of(Programs.answer(whole)))));
        return list != null && keepsIt && list.answers().size() >= Math.max(2, sure) ? list : whole;
    }

    private @Nullable Solution list(@Nullable Solution whole, @Nullable Solution chain) {
        Solution list = nesting(whole).solve(programs::collect);
        if (!Programs.isSure(list) && split.inner() != null) {
            list = new Nesting(programs, Split.none(split.whole(), Amount.LIST)).solve(programs::collect);
        }
        return Programs.isSure(list)
                        && (!Programs.isSure(whole)
                                || requireNonNull(list).answers().size() > 1)
                ? list
                : Programs.surest(whole, chain);
    }

    /** A number that is stated is not counted. */
    private @Nullable Solution count(@Nullable Solution whole, @Nullable Solution chain) {
        boolean isStated = whole != null && Claim.hasNumber(Programs.answer(whole));
        if (isStated && Programs.isSure(whole) && (split.inner() == null || answersAll(whole))) {
            return whole;
        }
        if (Programs.isSure(chain) && Claim.hasNumber(Programs.answer(requireNonNull(chain)))) {
            return chain;
        }
        Solution counted = count(new Nesting(programs, split));
        if (!Programs.isSure(counted) && split.inner() != null) {
            // What looks like an inner question, as "the band's repertoire" does, may only say what is counted.
            counted = count(new Nesting(programs, Split.none(split.whole(), Amount.COUNT)));
        }
        return Programs.isSure(counted) ? counted : isStated || !Programs.isSure(whole) ? whole : null;
    }

    private @Nullable Solution count(Nesting nesting) {
        Solution members = nesting.solve(programs::collect);
        if (members == null || !Programs.isSure(members) || !programs.mayRead()) {
            return null;
        }
        if (Claim.hasNumber(Programs.answer(members)) && members.answers().size() == 1) {
            return nesting.isNested() ? members : null;
        }
        // One mention in a conversation seldom says how many there are, unless others are known to be over.
        Finding finding = members.answers().get(0).finding();
        if (members.answers().size() == 1
                && finding != null
                && finding.excerpt().source().speaker() != null
                && !programs.inquiry.hasChanged(split.whole(), programs.now)) {
            return null;
        }
        // Only now is it known that there is something to count: having found nothing does not make the number 0.
        return nesting.solve((outer, steps) -> steps.add(new Step.Count(programs.collect(outer, steps))));
    }

    private Nesting nesting(@Nullable Solution whole) {
        return new Nesting(programs, answersAll(whole) ? Split.none(split.whole(), split.amount()) : split);
    }

    /** Whether it is sure, and its evidence has most of the inner phrase, and of the words around that. */
    private boolean answersAll(@Nullable Solution whole) {
        String inner = split.inner();
        return whole != null
                && Programs.isSure(whole)
                && !programs.inquiry.isUndone(whole.answers().get(0))
                && (inner == null
                        || Stream.of(inner, split.before() + " " + split.after())
                                .allMatch(words ->
                                        Programs.covered(words, whole.answers().get(0)) > 0.5));
    }
}
