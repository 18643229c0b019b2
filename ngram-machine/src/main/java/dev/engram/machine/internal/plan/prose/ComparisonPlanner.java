package dev.engram.machine.internal.plan.prose;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Comparison;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.StepQuestion;
import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.questions.Parts;
import dev.engram.machine.internal.questions.Use;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts one simple question about each of the two things that a question compares, and weighs their answers. */
public final class ComparisonPlanner {
    private final ProsePrograms programs;
    private final Aim aim;
    private final Parts parts;
    private final String first;
    private final String second;

    /** Adds the steps about one of the things, and returns their variable. */
    private interface Asking {
        Operand.Variable about(String thing, List<Step> steps);
    }

    public ComparisonPlanner(ProsePrograms programs, Decomposition question) {
        this.programs = programs;
        this.aim = question.aim();
        this.parts = question.parts();
        this.first = requireNonNull(parts.named(Use.FIRST));
        this.second = requireNonNull(parts.named(Use.SECOND));
    }

    public @Nullable Solution solve() {
        Comparison order =
                EnumSet.of(Aim.EARLIER, Aim.IS_EARLIER, Aim.OLDER, Aim.LESS).contains(aim)
                        ? Comparison.LESSER
                        : Comparison.GREATER;
        Asking check = (thing, steps) -> add(new Step.Check(StepQuestion.of(parts.about(thing))), steps);
        if (!programs.mayRead() && (aim == Aim.WHICH || aim == Aim.BOTH)) {
            return null;
        }
        return switch (aim) {
            case OLDER, YOUNGER ->
                firstSure(Stream.<Supplier<@Nullable Solution>>of(
                        () -> weigh(order, read(thing -> "When was " + thing + " born?")),
                        () -> weigh(order, read(thing -> "When was " + thing + " founded?")),
                        () -> weigh(
                                order == Comparison.LESSER ? Comparison.GREATER : Comparison.LESSER,
                                read(thing -> "How old is " + thing + "?"))));
            case MORE, LESS ->
                firstSure(Stream.<Supplier<@Nullable Solution>>of(
                        () -> weigh(order, read(this::amount)),
                        () -> weigh(
                                order,
                                (thing, steps) -> add(
                                        new Step.Count(programs.collect(
                                                StepQuestion.of(amount(thing).replace("How many", "Which")), steps)),
                                        steps))));
            case WHICH -> weigh(Comparison.WHICHEVER, check);
            case BOTH -> weigh(Comparison.BOTH, check);
            case SAME -> weigh(Comparison.AGREE, read(parts::whichAbout));
            case SHARED -> shared();
            default -> weigh(order, read(this::when));
        };
    }

    /** "Ana was hired?" is "When was Ana hired?". A verb keeps its ending after "did", which the networks overlook. */
    private String when(String thing) {
        String core =
                parts.about(thing).replaceFirst("^(" + Pattern.quote(thing) + ") (was|were|is|are|will) ", "$2 $1 ");
        return core.matches("(?i)(?:did|was|is|are|does|were|will) .*")
                ? "When " + core.substring(0, 1).toLowerCase(Locale.ROOT) + core.substring(1)
                : "When did " + core;
    }

    private String amount(String thing) {
        String core = parts.core().replaceFirst("\\?$", "").replaceFirst("(?i)^(?:has|have|had|is|was)\\b ?", "");
        return core.matches(".*\\p{Ll}[^s]s\\b.*|.*people.*")
                ? "How many " + core + " does " + thing + " have?"
                : "How " + (core.isEmpty() ? parts.dropped().replaceFirst(".* ", "") : "much " + core) + " is " + thing
                        + "?";
    }

    private Asking read(UnaryOperator<String> question) {
        return (thing, steps) -> programs.ask(StepQuestion.of(question.apply(thing)), steps);
    }

    private @Nullable Solution weigh(Comparison comparison, Asking asking) {
        List<Step> steps = new ArrayList<>();
        List<Operand.Variable> answers = List.of(asking.about(first, steps), asking.about(second, steps));
        Operand own = new Operand.Literal(Symbol.of(first));
        boolean chooses = comparison != Comparison.BOTH && comparison != Comparison.AGREE;
        steps.add(new Step.Compare(
                comparison,
                chooses
                        ? List.of(own, answers.get(0), new Operand.Literal(Symbol.of(second)), answers.get(1))
                        : List.copyOf(answers)));
        if (aim == Aim.IS_EARLIER || aim == Aim.IS_LATER) {
            steps.add(new Step.Is(ProsePrograms.last(steps), own));
        }
        Solution solution = programs.run(steps, List.of());
        // Having found nothing does not make a number 0.
        boolean countsNothing = solution != null
                && answers.stream()
                        .anyMatch(answer -> steps.get(answer.step()) instanceof Step.Count
                                && solution.run()
                                        .variables()
                                        .get(answer.step() - 1)
                                        .isEmpty());
        return countsNothing ? null : solution;
    }

    private @Nullable Solution shared() {
        List<Step> steps = new ArrayList<>();
        Operand.Variable own = programs.collect(StepQuestion.of(parts.whichAbout(first)), steps);
        steps.add(new Step.Intersect(own, programs.collect(StepQuestion.of(parts.whichAbout(second)), steps)));
        return programs.run(steps, List.of());
    }

    private static Operand.Variable add(Step step, List<Step> steps) {
        steps.add(step);
        return ProsePrograms.last(steps);
    }

    private static @Nullable Solution firstSure(Stream<Supplier<@Nullable Solution>> ways) {
        Solution best = null;
        for (Supplier<@Nullable Solution> way : ways.toList()) {
            best = ProsePrograms.isSure(best) ? best : ProsePrograms.surest(best, way.get());
        }
        return best;
    }
}
