package dev.engram.machine.internal.english;

import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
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
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes and runs one question's programs over prose: the simple one, and the compound one if it can be split. */
final class Planning {
    /** From this confidence on, the facts' answer is not read again. */
    private static final double SETTLED = 0.9;

    /** From this confidence on, one sentence has answered a compound question, and it is not split. */
    private static final double ONE_SENTENCE = 0.7;

    /** In words: the mean length of the sentences that search finds in encyclopaedias and manuals, and not in notes. */
    private static final int LONG_SENTENCES = 19;

    private static final double JOINED_IN_LONG_PROSE = 0.8;

    /** A number or a list that a sentence states is taken from this confidence on, and nothing is collected. */
    static final double STATED = 0.5;

    private static final Pattern NUMBER = Pattern.compile(
            ".*(?:\\d|\\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|twenty|thirty|forty"
                    + "|fifty|sixty|seventy|eighty|ninety|(?:dozen|hundred|thousand|[mb]illion)s?)\\b).*");

    private final SpaceView space;
    private final Inquiry inquiry;
    private final AskOptions options;

    Planning(SpaceView space, Inquiry inquiry, AskOptions options) {
        this.space = space;
        this.inquiry = inquiry;
        this.options = options;
    }

    @Nullable
    Solution solve(String question, Supplier<Split> splitting) {
        Solution simple = simple(question);
        if (isInLongProse(question)) {
            return simple != null && simple.bestConfidence() >= STATED ? simple : inLongProse(simple, splitting.get());
        }
        Split split = splitting.get();
        if (inquiry.findsOnlyGivenFacts(question, options.upTo())) {
            // Programs of hops join and count those exactly.
            return split.inner() == null && split.amount() != Amount.COUNT ? simple : null;
        }
        if (split.inner() == null && !needsCollecting(simple, split.amount())) {
            return simple != null && split.amount() == Amount.ONE ? completed(simple, question) : simple;
        }
        if (simple == null || (split.amount() == Amount.COUNT && !isNumber(simple))) {
            Solution compound = compoundOrUnsplit(split);
            return compound == null || isOutdated(compound, question, split) ? null : compound;
        }
        Solution whole = split.inner() == null ? simple : doubted(simple, question);
        boolean collects = needsCollecting(whole, split.amount());
        if (whole.bestConfidence() >= ONE_SENTENCE && !collects) {
            return whole;
        }
        Solution compound = compoundOrUnsplit(split);
        // A list of one is a plain answer, and read judges better than collect whether that still holds.
        if (compound == null
                || (split.inner() == null
                        && split.amount() == Amount.LIST
                        && compound.answers().size() == 1)) {
            return whole;
        }
        if (isOutdated(compound, question, split)) {
            return whole;
        }
        // As a mere guess, a compound answer is no better than one from a single sentence, however little that has.
        double rival = compound.bestConfidence() < STATED
                ? 2 * simple.bestConfidence()
                : collects ? 0 : whole.bestConfidence();
        return compound.bestConfidence() > rival ? compound : whole;
    }

    boolean isInLongProse(String question) {
        return inquiry.meanLength(question, options.upTo()) >= LONG_SENTENCES;
    }

    /** Yes or no. Null if no sentence says. */
    @Nullable
    Solution check(String question) {
        Solution solution = mayRead() ? run(List.of(new Step.Check(Inquest.of(question))), List.of()) : null;
        return solution == null || solution.answers().get(0).symbol().equals(Truth.UNKNOWN.symbol()) ? null : solution;
    }

    /**
     * Long sentences join and list facts within themselves, and a question about one often sounds compound. A second
     * sentence is brought in only if none answers alone.
     */
    private @Nullable Solution inLongProse(@Nullable Solution simple, Split split) {
        Solution compound = split.inner() != null && split.amount() == Amount.ONE ? compound(split) : null;
        return compound != null && compound.bestConfidence() >= JOINED_IN_LONG_PROSE ? compound : simple;
    }

    /** What looks like an inner question, as "the band's repertoire" does, may only say which list is meant. */
    private @Nullable Solution compoundOrUnsplit(Split split) {
        Solution compound = compound(split);
        if (split.inner() == null
                || split.amount() == Amount.ONE
                || (compound != null && compound.bestConfidence() >= STATED)) {
            return compound;
        }
        Solution unsplit = compound(Split.none(split.whole(), split.amount()));
        return unsplit == null ? compound : unsplit;
    }

    /** Splitting a question must not bring back what reading it whole has found to be over. */
    private boolean isOutdated(Solution compound, String question, Split split) {
        return split.amount() == Amount.ONE
                && inquiry.isOutdated(compound.answers().get(0).symbol(), question, options.upTo());
    }

    private static boolean isNumber(Solution solution) {
        return NUMBER.matcher(solution.answers().get(0).symbol().key()).matches();
    }

    /** Not if a sentence states the number, nor if a hop has listed given facts. */
    private boolean needsCollecting(@Nullable Solution simple, Amount amount) {
        if (amount == Amount.ONE || !mayRead()) {
            return false;
        }
        if (simple == null || simple.bestConfidence() < STATED) {
            return true;
        }
        return amount == Amount.COUNT
                ? !isNumber(simple)
                : simple.answers().get(0).finding() != null;
    }

    /** A question may not show that it wants a list. Its answer does if it is one, and other sentences add to it. */
    private Solution completed(Solution simple, String question) {
        boolean isList = simple.answers().size() > 1
                || Enumeration.isOfNames(simple.answers().get(0).symbol().text());
        Solution list = isList && simple.bestConfidence() >= STATED && needsCollecting(simple, Amount.LIST)
                ? run(List.of(new Step.Collect(Inquest.of(question))), List.of())
                : null;
        return list != null && sentences(list).count() > 1 ? list : simple;
    }

    private static Stream<Excerpt> sentences(Solution solution) {
        return solution.answers().stream()
                .flatMap(answer -> Stream.ofNullable(answer.finding()))
                .map(Finding::excerpt)
                .distinct();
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
        // Only now is it known that there is something to count: having found nothing does not make the number 0.
        steps.add(new Step.Count(new Operand.Variable(steps.size() - 1)));
        return mayRead() ? run(steps, parts) : null;
    }

    /** A compound question is answered by one sentence only so far as that sentence has all of it. */
    private Solution doubted(Solution simple, String question) {
        Finding finding = simple.answers().get(0).finding();
        double share = finding == null ? 0.5 : inquiry.share(question, finding.excerpt(), options.upTo());
        return new Solution(
                simple.run(), simple.confidence() * Math.min(1, Math.pow(share / 0.8, 2)), simple.answers());
    }

    private void ask(Inquest question, List<Step> steps) {
        steps.add(new Step.Match(question));
        boolean reads = options.answerer() == null
                ? question.blank() != null || !inquiry.isSettled(question.before(), options.upTo(), SETTLED)
                : mayRead();
        if (reads) {
            steps.add(new Step.Read(new Operand.Variable(steps.size() - 1), question));
        }
    }

    boolean mayRead() {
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
        Direction direction = Candidate.holds(tuple.object(), answer.symbol()) ? Direction.FORWARD : Direction.BACKWARD;
        return new Program(List.of(new Step.Hop(
                Reach.ALL, new Operand.Literal(tuple.source(direction)), new Link(tuple.relation(), direction))));
    }
}
