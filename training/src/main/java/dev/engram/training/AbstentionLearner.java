package dev.engram.training;

import static java.util.Objects.requireNonNull;

import dev.engram.index.internal.facts.Terms;
import dev.engram.ingest.Source;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.internal.model.Abstention;
import dev.engram.training.internal.descent.LinearDescent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Learns an {@link Abstention} from what a model answers to some pairs. Its wrong answers push the weights of their features up, and its
 * right ones hold them down.
 */
final class AbstentionLearner {
    /** So many pairs that have answers are asked, beside all that have none. */
    private static final int ANSWERED = 200;

    private static final int STEPS = 400;
    private static final double RATE = 0.3;
    private static final double DECAY = 1e-3;

    private final Map<Question, List<Answer>> replies = new LinkedHashMap<>();

    /** Asks, with no least confidence. */
    AbstentionLearner(Model model, List<QuestionFile> files, List<Source> documents, Set<Question> wanted) {
        Set<Question> asked = new HashSet<>(wanted);
        files.stream()
                .flatMap(file -> file.questions().stream())
                .filter(question -> !question.answers().isEmpty())
                .limit(ANSWERED)
                .forEach(asked::add);
        List<QuestionFile> some = files.stream()
                .map(file -> new QuestionFile(
                        file.questions().stream()
                                .filter(question -> question.answers().isEmpty() || asked.contains(question))
                                .toList(),
                        file.documents()))
                .toList();
        new Evaluation(AskOptions.DEFAULT.withMinConfidence(0), Scorer.EXACT, Match.SET)
                .score(
                        model,
                        some,
                        documents,
                        problem -> {},
                        (question, reply) -> replies.put(question, reply.answers()));
    }

    /** What all of the pairs but some teach. */
    Abstention without(Set<Question> heldOut) {
        record Lesson(Map<String, Double> features, boolean isRight, double confidence) {}
        List<Lesson> lessons = new ArrayList<>();
        replies.forEach((question, answers) -> answers.stream()
                .filter(answer ->
                        !heldOut.contains(question) && (question.answers().isEmpty() || isRight(question, answer)))
                .forEach(answer -> lessons.add(new Lesson(
                        Abstention.features(question.text(), answer),
                        isRight(question, answer),
                        answer.confidence()))));
        List<String> names = lessons.stream()
                .filter(lesson -> !lesson.isRight())
                .flatMap(lesson -> lesson.features().keySet().stream())
                .distinct()
                .toList();
        Map<String, Integer> places =
                IntStream.range(0, names.size()).boxed().collect(Collectors.toMap(names::get, place -> place));
        double[] weights = LinearDescent.minimize(
                new double[names.size()],
                IntStream.generate(() -> 1).limit(names.size()).toArray(),
                STEPS,
                RATE,
                DECAY,
                now -> {
                    double[] gradient = new double[now.length];
                    for (Lesson lesson : lessons) {
                        Map<Integer, Double> values = new HashMap<>();
                        lesson.features()
                                .forEach((name, value) -> Optional.ofNullable(places.get(name))
                                        .ifPresent(place -> values.put(place, value)));
                        double doubt = values.entrySet().stream()
                                .mapToDouble(value -> value.getValue() * now[value.getKey()])
                                .sum();
                        double chance = Math.min(0.99, lesson.confidence()) * Math.exp(-doubt);
                        // Of -log(chance) for a right answer, and of -log(1 - chance) for a wrong one.
                        double slope = lesson.isRight() ? 1 : -chance / (1 - chance);
                        values.forEach((place, value) -> gradient[place] += slope * value);
                    }
                    return gradient;
                });
        return new Abstention(names.stream()
                .collect(Collectors.toMap(name -> name, name -> weights[requireNonNull(places.get(name))])));
    }

    /** The share of some of the pairs that get exactly their answers, at the default confidence. */
    double accuracy(Set<Question> questions, Abstention abstention) {
        return questions.stream()
                .mapToDouble(question -> {
                    List<String> given = replies.getOrDefault(question, List.of()).stream()
                            .filter(answer -> answer.confidence() * abstention.trust(question.text(), answer)
                                    >= AskOptions.DEFAULT.minConfidence())
                            .map(Answer::text)
                            .toList();
                    return Scorer.EXACT
                                    .mark(given, question.answers(), Match.SET)
                                    .right()
                            ? 1
                            : 0;
                })
                .average()
                .orElse(0);
    }

    private static boolean isRight(Question question, Answer answer) {
        return question.answers().stream().anyMatch(expected -> Terms.agree(expected, answer.text()));
    }
}
