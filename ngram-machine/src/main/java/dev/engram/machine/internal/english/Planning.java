package dev.engram.machine.internal.english;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.AskOptions;
import dev.engram.machine.QuestionPart;
import dev.engram.machine.internal.model.Skill;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Budget;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Inquest;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Run;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.Truth;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.read.Claim;
import dev.engram.machine.internal.read.Inquiry;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes and runs one question's programs over prose: the simple one, and the compound one if it can be split. */
final class Planning {

    private final SpaceView space;
    private final Inquiry inquiry;
    private final AskOptions options;

    Planning(SpaceView space, AskOptions options) {
        this.space = space;
        this.inquiry = new Inquiry(space);
        this.options = options;
    }

    /** The question is asked whole first. Its parts are asked only if that leaves something to gain, and must then be sure. */
    @Nullable
    Solution solve(String question, Split split) {
        if (inquiry.findsOnlyGivenFacts(question, options.upTo())) {
            // Programs of hops join and count those exactly.
            return split.inner() == null && split.amount() != Amount.COUNT ? simple(question) : null;
        }
        Solution whole = simple(question);
        boolean isSure = isSure(whole) && (split.amount() != Amount.COUNT || isNumber(requireNonNull(whole)));
        if (split.amount() == Amount.LIST && mayRead()) {
            Solution list = compound(isSure ? Split.none(split.whole(), Amount.LIST) : split);
            return isSure(list) && (!isSure || sentences(requireNonNull(list)) > 1) ? list : whole;
        }
        if (split.inner() == null
                ? isSure || split.amount() == Amount.ONE
                : isSure && answersTheOuter(requireNonNull(whole), split)) {
            return whole;
        }
        if (isSure) {
            // Its sentence has only the inner question, and so may have answered just that.
            boolean isInner =
                    wasAnswer(requireNonNull(whole).answers().get(0).symbol().text(), requireNonNull(split.inner()));
            Solution joined = isInner && mayRead() ? compound(split) : null;
            return isSure(joined) ? joined : whole;
        }
        Solution compound = compound(split);
        if (!isSure(compound) && split.inner() != null && split.amount() == Amount.COUNT) {
            // What looks like an inner question, as "the band's repertoire" does, may only say what is counted.
            compound = compound(Split.none(split.whole(), Amount.COUNT));
        }
        return isSure(compound) ? compound : whole == null || isSure(whole) ? null : whole;
    }

    private static boolean answersTheOuter(Solution whole, Split split) {
        Finding finding = whole.answers().get(0).finding();
        List<String> outer = Word.keys(Word.split(split.before() + " " + split.after())).stream()
                .filter(word -> !Terms.isFunctionWord(word))
                .toList();
        return finding == null || Terms.of(finding.excerpt().sentence()).containsAll(Terms.of(String.join(" ", outer)));
    }

    static boolean isSure(@Nullable Solution solution) {
        return solution != null && solution.bestConfidence() >= Inquiry.SURE;
    }

    /** Whether some words are an answer to a question, or once were. Without the reader, any may be. */
    boolean wasAnswer(String words, String question) {
        return !mayRead() || inquiry.wasAnswer(words, question, options.upTo());
    }

    /** Yes or no. Null if no sentence says. */
    @Nullable
    Solution check(String question) {
        Solution solution = mayRead() ? run(List.of(new Step.Check(Inquest.of(question))), List.of()) : null;
        return solution == null || solution.answers().get(0).symbol().equals(Truth.UNKNOWN.symbol()) ? null : solution;
    }

    private static boolean isNumber(Solution solution) {
        return Claim.hasNumber(solution.answers().get(0).symbol().text());
    }

    private static long sentences(Solution solution) {
        return solution.answers().stream()
                .flatMap(answer -> Stream.ofNullable(answer.finding()))
                .map(Finding::excerpt)
                .distinct()
                .count();
    }

    private @Nullable Solution simple(String question) {
        List<Step> steps = new ArrayList<>();
        ask(Inquest.of(question), steps);
        Solution solution = run(steps, List.of());
        Program hop = solution == null ? null : hopTo(solution.answers().get(0));
        if (solution == null || hop == null) {
            return solution;
        }
        Run run = newExecutor().trace(hop);
        List<Value> answers = run.answers();
        return answers.isEmpty() ? null : new Solution(run, solution.bestConfidence(), answers);
    }

    private @Nullable Solution compound(Split split) {
        List<Step> steps = new ArrayList<>();
        List<QuestionPart> parts = new ArrayList<>();
        Inquest outer = Inquest.of(split.before());
        if (split.inner() != null) {
            ask(Inquest.of(split.inner()), steps);
            if (!isSure(run(steps, List.of()))) {
                return null;
            }
            parts.add(
                    new QuestionPart(split.inner(), steps.get(steps.size() - 1).toString()));
            outer = new Inquest(split.before(), new Operand.Variable(steps.size() - 1), split.after());
        }
        if (split.amount() == Amount.ONE || !mayRead()) {
            ask(outer, steps);
        } else {
            steps.add(new Step.Collect(outer));
        }
        if (split.inner() != null) {
            parts.add(new QuestionPart(
                    split.before() + "_" + split.after(),
                    steps.get(steps.size() - 1).toString()));
        }
        Solution solution = run(steps, parts);
        if (solution == null || split.amount() != Amount.COUNT) {
            return solution;
        }
        // One mention seldom says how many there are, unless others are known to be over.
        if (isNumber(solution)
                || !isSure(solution)
                || (solution.answers().size() == 1
                        && split.inner() == null
                        && !inquiry.hasChanged(split.before(), options.upTo()))) {
            return null;
        }
        // Only now is it known that there is something to count: having found nothing does not make the number 0.
        steps.add(new Step.Count(new Operand.Variable(steps.size() - 1)));
        return mayRead() ? run(steps, parts) : null;
    }

    /** Adds the steps that answer a simple question. */
    void ask(Inquest question, List<Step> steps) {
        steps.add(new Step.Match(question));
        if (mayRead()) {
            steps.add(new Step.Read(new Operand.Variable(steps.size() - 1), question));
        }
    }

    private boolean mayRead() {
        return !Skill.FACTS.equals(options.answerer());
    }

    @Nullable
    Solution run(List<Step> steps, List<QuestionPart> parts) {
        Run run = newExecutor().trace(new Program(steps));
        List<Value> answers = run.answers();
        return answers.isEmpty() ? null : new Solution(run, 1, answers, List.of(), parts);
    }

    private Executor newExecutor() {
        return new Executor(space, Set.of(), options.upTo(), inquiry, Budget.DEFAULT);
    }

    /** Given facts share their symbols exactly, so a hop lists every answer like one that was found in such a fact. */
    private static @Nullable Program hopTo(Value answer) {
        Finding finding = answer.finding();
        StoredFact fact = answer.fact();
        if (finding == null || !finding.excerpt().isGiven() || fact == null) {
            return null;
        }
        Tuple tuple = fact.tuple();
        Direction direction =
                tuple.object().key().contains(answer.symbol().key()) ? Direction.FORWARD : Direction.BACKWARD;
        return new Program(List.of(new Step.Hop(
                Reach.ALL, new Operand.Literal(tuple.source(direction)), new Link(tuple.relation(), direction))));
    }
}
