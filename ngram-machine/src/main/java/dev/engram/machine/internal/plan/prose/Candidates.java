package dev.engram.machine.internal.plan.prose;

import static java.util.Objects.requireNonNull;

import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.layers.Logistic;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.networks.Lazy;
import dev.engram.machine.internal.networks.NamedWeights;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.questions.Kinds;
import dev.engram.machine.internal.read.Claim;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The solutions that each way finds for a compound question with one answer, and the choice among them. */
public final class Candidates {
    private static final Lazy<Map<String, Double>> SHIPPED =
            new Lazy<>(() -> NamedWeights.read(Candidates.class, "merits.properties"));

    /** With a rival of such a chance, no pairs of passages are read. */
    private static final double ENOUGH = 0.8;

    /** One of them. */
    public record Rival(Solution solution, Map<Merit, Double> merits) {
        double chance() {
            return Logistic.of(merits.entrySet().stream()
                    .mapToDouble(merit -> merit.getValue()
                            * requireNonNull(SHIPPED.get().get(merit.getKey().name())))
                    .sum());
        }
    }

    private final ProsePrograms programs;
    private final Decomposition question;
    private final NestedQuestion nesting;
    private final Map<Merit, Solution> solutions = new EnumMap<>(Merit.class);

    Candidates(ProsePrograms programs, Decomposition question) {
        this.programs = programs;
        this.question = question;
        this.nesting = new NestedQuestion(programs, question.split());
        add(Merit.CHAIN, programs.chained(question));
        add(Merit.WHOLE, programs.simple(question.text()));
        add(Merit.NESTED, nesting.isNested() ? nesting.solve(programs::ask) : null);
        add(
                Merit.BRIDGED,
                programs.mayRead() && all().stream().noneMatch(rival -> rival.chance() >= ENOUGH)
                        ? programs.bridged(question.text())
                        : null);
    }

    /** For fitting the weights of their merits. */
    public static List<Rival> of(SpaceView space, Decomposition question) {
        return new Candidates(new ProsePrograms(space, AskOptions.DEFAULT), question).all();
    }

    /** It is no surer than by itself. */
    @Nullable
    Solution best() {
        return all().stream()
                .max(Comparator.comparingDouble(Rival::chance))
                .map(best -> ProsePrograms.atMost(best.chance(), best.solution()))
                .orElse(null);
    }

    private void add(Merit way, @Nullable Solution solution) {
        if (solution != null) {
            solutions.put(way, solution);
        }
    }

    private List<Rival> all() {
        return solutions.entrySet().stream()
                .map(one -> new Rival(one.getValue(), merits(one.getKey(), one.getValue())))
                .toList();
    }

    private Map<Merit, Double> merits(Merit way, Solution solution) {
        Value answer = solution.answers().get(0);
        List<String> words = Terms.of(answer.symbol().text());
        List<Finding> findings = answer.grounds().stream()
                .flatMap(ground -> Stream.ofNullable(ground.finding()))
                .toList();
        Map<Merit, Double> merits = new EnumMap<>(Merit.class);
        merits.put(way, 1.0);
        merits.put(Merit.valueOf(way + "_ODDS"), Logistic.odds(solution.bestConfidence()));
        merits.put(
                Merit.AGREED,
                solutions.values().stream()
                                .filter(other -> Terms.agree(
                                        ProsePrograms.answer(other),
                                        answer.symbol().text()))
                                .count()
                        - 1.0);
        merits.put(Merit.INNER, nesting.isInner(answer.symbol().text()) ? 1.0 : 0);
        merits.put(Merit.COVERS, ProsePrograms.covered(question.text(), answer));
        merits.put(
                Merit.COVERS_INNER,
                ProsePrograms.covered(
                        Objects.requireNonNullElse(question.split().inner(), question.text()), answer));
        merits.put(Merit.KIND, Math.log(0.1 + question.wanted().agreement(Kinds.ofName(answer.symbol()))));
        merits.put(Merit.LENGTH, Math.log1p(words.size()));
        merits.put(
                Merit.DOUBTED,
                findings.stream().anyMatch(finding -> !finding.doubts().isEmpty()) ? 1.0 : 0);
        merits.put(Merit.UNDONE, way != Merit.CHAIN && programs.prose.isUndone(answer) ? 1.0 : 0);
        merits.put(
                Merit.ECHO,
                Claim.telling(answer.symbol().text()).stream()
                        .mapToInt(word -> Terms.of(question.text()).contains(word) ? 1 : 0)
                        .average()
                        .orElse(0));
        merits.put(
                Merit.PASSED,
                programs.chain(question).stream()
                                .flatMap(found -> found.chain().passed())
                                .anyMatch(thing -> Terms.agree(
                                        thing.text(), answer.symbol().text()))
                        ? 1.0
                        : 0);
        return merits;
    }
}
