package dev.engram.machine.internal.plan.prose;

import dev.engram.index.Order;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.index.internal.passages.PassageSource;
import dev.engram.machine.AskOptions;
import dev.engram.machine.QuestionPart;
import dev.engram.machine.internal.chains.Walk;
import dev.engram.machine.internal.model.Skill;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Budget;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Run;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.StepQuestion;
import dev.engram.machine.internal.program.Truth;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.read.Premise;
import dev.engram.machine.internal.read.ProseSteps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the steps that answer simple questions about prose, and runs programs of them. One question has it. */
public final class ProsePrograms {
    final ProseSteps prose;
    final Order now;

    private final SpaceView space;
    private final boolean mayRead;
    private final Map<String, Optional<Walk.Found>> chains = new HashMap<>();

    public ProsePrograms(SpaceView space, AskOptions options) {
        this.space = space;
        this.prose = new ProseSteps(space);
        this.now = options.upTo();
        this.mayRead = !Skill.FACTS.equals(options.answerer());
    }

    public static boolean isSure(@Nullable Solution solution) {
        return solution != null && solution.bestConfidence() >= ProseSteps.SURE;
    }

    /** The first among equals. */
    public static @Nullable Solution surest(@Nullable Solution one, @Nullable Solution other) {
        return one == null || (other != null && other.bestConfidence() > one.bestConfidence()) ? other : one;
    }

    static String answer(Solution solution) {
        return solution.answers().get(0).symbol().text();
    }

    static Operand.Variable last(List<Step> steps) {
        return new Operand.Variable(steps.size() - 1);
    }

    boolean mayRead() {
        return mayRead;
    }

    /** Whether some words are an answer to a question, or once were. Without the reader, any may be. */
    boolean wasAnswer(String words, String question) {
        return !mayRead || prose.wasAnswer(words, question, now);
    }

    /** Adds the steps that answer a simple question, and returns the variable of their answers. */
    Operand.Variable ask(StepQuestion question, List<Step> steps) {
        steps.add(new Step.Match(question));
        if (mayRead) {
            steps.add(new Step.Read(last(steps), question));
        }
        return last(steps);
    }

    /** The same for all members of a list. */
    Operand.Variable collect(StepQuestion question, List<Step> steps) {
        steps.add(mayRead ? new Step.Collect(question) : new Step.Match(question));
        return last(steps);
    }

    /** The hops over facts that an inner question describes, if any chain of them has a sentence in it. */
    Optional<Walk.Found> hops(Decomposition question) {
        return walk(question, 1);
    }

    /** The same for a whole question. One hop is the reader's to answer, which knows more of what a question can ask. */
    Optional<Walk.Found> chain(Decomposition question) {
        return chains.computeIfAbsent(question.text(), text -> walk(question, 2));
    }

    private Optional<Walk.Found> walk(Decomposition question, int fewestHops) {
        return prose.walk(question, now, Walk.shipped())
                .best(fewestHops)
                .filter(found -> !found.chain().isGiven());
    }

    /** That chain, run. */
    @Nullable
    Solution chained(Decomposition question) {
        return chain(question)
                .map(found -> atMost(
                        found.chance(), run(found.chain().steps(), found.chain().parts())))
                .orElse(null);
    }

    @Nullable
    Solution bridged(String question) {
        return run(List.of(new Step.Bridge(StepQuestion.of(question))), List.of());
    }

    /** The share of some words, but for function words, that an answer's sentences or their settings have. */
    static double covered(String words, Value answer) {
        Set<String> told = answer.grounds().stream()
                .flatMap(ground -> Stream.ofNullable(ground.finding()))
                .map(Finding::excerpt)
                .map(excerpt -> Premise.of(
                        PassageSource.path(
                                excerpt.source().title(), excerpt.source().headings()),
                        "",
                        excerpt.source().speaker(),
                        excerpt.wording()))
                .flatMap(text -> Terms.of(text).stream())
                .collect(Collectors.toSet());
        return Word.keys(Word.split(words)).stream()
                .filter(word -> !Terms.isFunctionWord(word) && !word.equals("'s"))
                .mapToInt(word -> told.contains(Terms.stem(word)) ? 1 : 0)
                .average()
                .orElse(1);
    }

    public @Nullable Solution simple(String question) {
        List<Step> steps = new ArrayList<>();
        if (prose.isSettled(question, now)) {
            steps.add(new Step.Match(StepQuestion.of(question)));
        } else {
            ask(StepQuestion.of(question), steps);
        }
        Solution solution = run(steps, List.of());
        Step hop = solution == null ? null : hopTo(solution.answers().get(0));
        return solution == null || hop == null
                ? solution
                : atMost(solution.bestConfidence(), run(List.of(hop), List.of()));
    }

    /** Null if it has no answer, or only that nothing is known. */
    @Nullable
    Solution run(List<Step> steps, List<QuestionPart> parts) {
        Run run = new Executor(space, Set.of(), now, prose, Budget.DEFAULT).trace(new Program(steps));
        List<Value> answers = run.answers();
        return answers.isEmpty()
                        || (answers.get(0).finding() == null
                                && answers.get(0).symbol().equals(Truth.UNKNOWN.symbol()))
                ? null
                : new Solution(run, 1, answers, List.of(), parts);
    }

    /** The same solution, whose first answer is no surer than a chance. */
    static @Nullable Solution atMost(double chance, @Nullable Solution solution) {
        return solution == null || solution.bestConfidence() <= chance
                ? solution
                : new Solution(
                        solution.run(),
                        chance / solution.answers().get(0).confidence(),
                        solution.answers(),
                        solution.names(),
                        solution.parts());
    }

    /** Given facts share their symbols exactly, so a hop lists every answer like one that was found in such a fact. */
    private static @Nullable Step hopTo(Value answer) {
        Finding finding = answer.finding();
        StoredFact fact = answer.fact();
        if (finding == null || !finding.excerpt().isGiven() || fact == null) {
            return null;
        }
        Tuple tuple = fact.tuple();
        Direction direction =
                tuple.object().key().contains(answer.symbol().key()) ? Direction.FORWARD : Direction.BACKWARD;
        return new Step.Hop(
                Reach.ALL, new Operand.Literal(tuple.source(direction)), new Link(tuple.relation(), direction));
    }
}
