package dev.engram.training.internal.triples;

import dev.engram.machine.internal.plan.programmer.Attempt;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.plan.programmer.Token;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The programs that exploration finds for one wording. One that is found for any exercise is tried on the others, which
 * costs little and shows up those that were right by chance.
 */
final class FoundPrograms {
    /** More pairs of one wording teach nothing new, unless the best program fails on them. */
    private static final int FIRST_EXERCISES = 8;

    private static final int MOST_EXERCISES = 12;
    private static final int MOST_CHECKED = 80;
    private static final int MOST_EXPLORATIONS = 4;

    private final Scope scope;
    private final Repertoire repertoire;
    private final List<Exercise> exercises = new ArrayList<>();
    private final Map<List<Token>, Map<Exercise, Attempt>> attempts = new LinkedHashMap<>();
    private int explorations;

    private FoundPrograms(Scope scope, Repertoire repertoire) {
        this.scope = scope;
        this.repertoire = repertoire;
    }

    /** Fills the buffers of those of a wording's exercises that it needs, and returns them. */
    static List<Exercise> explore(List<Exercise> all, Scope scope, Repertoire repertoire) {
        FoundPrograms pool = new FoundPrograms(scope, repertoire);
        all.stream().limit(FIRST_EXERCISES).forEach(pool::add);
        List<List<Token>> ranked = pool.ranked();
        for (Exercise exercise : all.subList(pool.exercises.size(), Math.min(all.size(), MOST_CHECKED))) {
            if (!ranked.isEmpty()
                    && pool.exercises.size() < MOST_EXERCISES
                    && f1(exercise, pool.attempt(exercise, ranked.get(0))) < 1) {
                pool.add(exercise);
                ranked = pool.ranked();
            }
        }
        for (List<Token> program : ranked) {
            double total = pool.total(program);
            pool.attempts(program).forEach((exercise, attempt) -> exercise.offer(attempt, total));
        }
        return pool.exercises;
    }

    private void add(Exercise exercise) {
        exercises.add(exercise);
        List.copyOf(attempts.keySet()).forEach(program -> tryOn(exercise, program));
        if (exercise.names().size() == 1 && !exercise.pair().chain().isEmpty()) {
            add(Chain.of(exercise.pair()).program());
        }
        boolean isAnswered = attempts.values().stream().anyMatch(made -> f1(exercise, made.get(exercise)) == 1);
        if (!isAnswered && explorations++ < MOST_EXPLORATIONS) {
            ProgramSearch.programs(exercise, scope, repertoire).forEach(this::add);
        }
    }

    private void add(List<Token> program) {
        if (attempts.putIfAbsent(program, new LinkedHashMap<>()) == null) {
            exercises.forEach(exercise -> tryOn(exercise, program));
        }
    }

    private void tryOn(Exercise exercise, List<Token> program) {
        Attempt attempt = attempt(exercise, program);
        if (attempt != null && f1(exercise, attempt) >= Exercise.LEAST_REWARD) {
            attempts(program).put(exercise, attempt);
        }
    }

    private @Nullable Attempt attempt(Exercise exercise, List<Token> program) {
        return exercise.assist(scope, repertoire).follow(exercise.question(), program);
    }

    /** Those that do best on the whole wording first, and then the shortest. */
    private List<List<Token>> ranked() {
        return attempts.keySet().stream()
                .sorted(Comparator.comparingDouble((List<Token> program) -> -total(program))
                        .thenComparingInt(List::size))
                .toList();
    }

    private double total(List<Token> program) {
        return attempts(program).entrySet().stream()
                .mapToDouble(entry -> f1(entry.getKey(), entry.getValue()))
                .sum();
    }

    private Map<Exercise, Attempt> attempts(List<Token> program) {
        return Objects.requireNonNull(attempts.get(program));
    }

    private static double f1(Exercise exercise, @Nullable Attempt attempt) {
        return attempt == null ? 0 : exercise.f1(attempt.answers());
    }
}
