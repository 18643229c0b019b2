package dev.engram.benchmarks.records;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in the questions of a generated stream, and computes their answers from its entities' histories. */
record StreamQuestions(GeneratedStream stream, Random random) {
    private static final int TRIES = 200;
    private static final DateTimeFormatter DAY =
            DateTimeFormatter.ofPattern("d MMMM y", Locale.ENGLISH).withZone(ZoneOffset.UTC);

    /** Without answers, it must get none. */
    record Posed(String operation, String question, Set<String> answers) {}

    /** So many different ones of a template, if there are as many. */
    List<Posed> of(StreamKind.Template template, int count) {
        return Stream.generate(() -> pose(template))
                .limit(TRIES)
                .flatMap(Stream::ofNullable)
                .distinct()
                .limit(count)
                .toList();
    }

    private @Nullable Posed pose(StreamKind.Template template) {
        List<String> entities = List.copyOf(stream.histories.keySet());
        String entity = any(entities);
        List<GeneratedStream.State> history = requireNonNull(stream.histories.get(entity));
        List<String> fields = template.fields();
        String field = fields.isEmpty() ? "" : fields.get(0);
        List<GeneratedStream.State> changes = changes(history, field);
        String now = stream.now(entity, field);
        Instant day = any(history).time().truncatedTo(ChronoUnit.DAYS).plus(1, ChronoUnit.DAYS);
        boolean isAmount = template.operation().matches("sum|max|min|above");
        List<String> filters = isAmount ? fields.subList(1, fields.size()) : fields;
        List<String> values = filters.stream()
                .map(filter -> String.valueOf(stream.now(entity, filter)))
                .collect(Collectors.toList());
        List<String> kept = entities.stream()
                .filter(other -> IntStream.range(0, filters.size())
                        .allMatch(i -> values.get(i).equals(stream.now(other, filters.get(i)))))
                .toList();
        ToLongFunction<String> amount = other -> Long.parseLong(requireNonNull(stream.now(other, field)));
        Stream<@Nullable String> answers = switch (template.operation()) {
            case "now" -> Stream.of(now);
            case "then" -> Stream.of(at(history, day).get(field));
            case "before", "previous" -> changes.size() < 2 || now == null ? null : earlier(changes, field);
            case "when" -> {
                String value = any(changes).fields().get(field);
                values.set(0, String.valueOf(value));
                yield changes.stream()
                                .filter(state -> Objects.equals(state.fields().get(field), value))
                                .skip(1)
                                .findAny()
                                .isPresent()
                        ? null
                        : changes.stream()
                                .filter(state -> Objects.equals(state.fields().get(field), value))
                                .map(state -> state.time().toString().substring(0, 10));
            }
            case "changed" ->
                changes.size() < 2 || now == null
                        ? null
                        : Stream.of(changes.get(changes.size() - 1)
                                .time()
                                .toString()
                                .substring(0, 10));
            case "is" -> {
                values.set(
                        0,
                        random.nextBoolean()
                                ? String.valueOf(now)
                                : any(stream.field(field).values()));
                yield now == null ? null : Stream.of(now.equals(values.get(0)) ? "yes" : "no");
            }
            case "flag" -> Stream.of("true".equals(now) ? "yes" : "no");
            case "hop" -> Stream.of(now == null ? null : stream.other(field).now(now, fields.get(1)));
            case "list" -> kept.stream();
            case "count" -> Stream.of(Integer.toString(kept.size()));
            case "counted" ->
                Stream.of(Long.toString(stream.histories.values().stream()
                        .filter(other -> values.get(0).equals(at(other, day).get(field)))
                        .count()));
            case "above" ->
                Stream.of(Long.toString(kept.stream()
                        .filter(other -> amount.applyAsLong(other) > amount.applyAsLong(entity))
                        .count()));
            case "sum" ->
                Stream.of(Long.toString(kept.stream().mapToLong(amount).sum()));
            case "max", "min" -> {
                LongSummaryStatistics all = kept.stream().mapToLong(amount).summaryStatistics();
                yield kept.stream()
                        .filter(other -> amount.applyAsLong(other)
                                == (template.operation().equals("max") ? all.getMax() : all.getMin()));
            }
            case "none" -> Stream.of();
            default -> throw new IllegalArgumentException("There is no operation " + template.operation());
        };
        String question = template.wording()
                .replace("{e}", entity)
                .replace("{d}", DAY.format(day))
                .replace("{n}", String.valueOf(now));
        for (int i = 0; i < values.size(); i++) {
            question = question.replace(i == 0 ? "{v}" : "{w}", values.get(i).replace('_', ' '));
        }
        return answers == null || question.contains("null")
                ? null
                : new Posed(
                        template.operation(),
                        question,
                        answers.flatMap(Stream::ofNullable).collect(Collectors.toSet()));
    }

    /** Null if the value before was none, which could be answered in two ways. */
    private static @Nullable Stream<@Nullable String> earlier(List<GeneratedStream.State> changes, String field) {
        String value = changes.get(changes.size() - 2).fields().get(field);
        return value == null ? null : Stream.of(value);
    }

    /** At the end of a day. */
    private static Map<String, String> at(List<GeneratedStream.State> history, Instant day) {
        return history.stream()
                .filter(state -> state.time().isBefore(day.plus(1, ChronoUnit.DAYS)))
                .reduce((earlier, later) -> later)
                .map(GeneratedStream.State::fields)
                .orElse(Map.of());
    }

    /** The first state, and each that gave a field another value. */
    private static List<GeneratedStream.State> changes(List<GeneratedStream.State> history, String field) {
        return IntStream.range(0, history.size())
                .filter(i -> i == 0
                        || !Objects.equals(
                                history.get(i).fields().get(field),
                                history.get(i - 1).fields().get(field)))
                .mapToObj(history::get)
                .toList();
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
