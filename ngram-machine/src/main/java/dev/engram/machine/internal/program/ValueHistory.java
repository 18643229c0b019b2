package dev.engram.machine.internal.program;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Times;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks back through the values that some steps have had. They can only have changed at a fact that they rest on, so the
 * steps run again just before the latest such fact. The cost is that of the changes passed, however long the history is.
 */
final class ValueHistory {
    /** Below this confidence, words that were found in prose are a guess, and no stage of a history. */
    private static final double GUESS = 0.4;
    /** Some sentence always matches a question a little, so the walk ends after this many moments that gave no more. */
    private static final int MOST_FRUITLESS = 6;

    private final Function<Order, List<List<Value>>> steps;
    private final BudgetMeter meter;

    /** @param steps gives each step's values as of a moment; the last step's are the ones that are followed */
    ValueHistory(Function<Order, List<List<Value>>> steps, BudgetMeter meter) {
        this.steps = steps;
        this.meter = meter;
    }

    /** The values that came just before, or just after, the last time that they had one of some symbols. */
    List<Value> beside(Set<Symbol> symbols, boolean before, Order now) {
        Value landmark = null;
        List<Value> later = List.of();
        int fruitless = 0;
        for (Order moment = now; moment != null && fruitless < MOST_FRUITLESS && meter.allows(); ) {
            List<List<Value>> variables = steps.apply(moment);
            List<Value> values = Executor.answers(variables.get(variables.size() - 1)).stream()
                    .filter(value -> value.finding() == null || value.confidence() >= GUESS || isAmong(value, symbols))
                    .toList();
            values = latestFound(values);
            Optional<Value> found =
                    values.stream().filter(value -> isAmong(value, symbols)).findFirst();
            if (found.isPresent() && !before) {
                return supported(later, found.get());
            } else if (found.isPresent()) {
                landmark = found.get();
            } else if (!values.isEmpty() && landmark != null) {
                return supported(values, landmark);
            } else if (!values.isEmpty()) {
                later = values;
            }
            List<Value> all = variables.stream().flatMap(List::stream).toList();
            fruitless += values.isEmpty() && all.stream().anyMatch(Value::isLead) ? 1 : 0;
            moment = earlier(
                    values.isEmpty()
                            ? all
                            : all.stream().filter(value -> !value.isLead()).toList(),
                    moment);
        }
        return List.of();
    }

    /** The time from which they last had one of some symbols without a break. */
    List<Value> began(Set<Symbol> symbols, Order now) {
        Value earliest = null;
        for (Order moment = now; moment != null && meter.allows(); ) {
            List<List<Value>> variables = steps.apply(moment);
            Optional<Value> found = Executor.answers(variables.get(variables.size() - 1)).stream()
                    .filter(value -> isAmong(value, symbols))
                    .findFirst();
            if (found.isEmpty() && earliest != null) {
                break;
            }
            earliest = found.orElse(null);
            moment = earlier(variables.stream().flatMap(List::stream).toList(), moment);
        }
        Order stated = earliest == null ? null : earliest.stated();
        return earliest == null || stated == null
                ? List.of()
                : List.of(Value.derived(
                        Symbol.of(Times.ofMicros(stated.time()).toString().replace("T00:00:00Z", "")),
                        List.of(earliest)));
    }

    /** A question in the past tense finds in prose what has since been replaced too. The stage is what was told last. */
    private static List<Value> latestFound(List<Value> values) {
        Order latest = values.stream()
                .flatMap(value -> Stream.ofNullable(value.finding()))
                .map(finding -> finding.excerpt().order())
                .max(Comparator.naturalOrder())
                .orElse(null);
        return values.stream()
                .filter(value -> value.finding() == null || Objects.equals(value.stated(), latest))
                .toList();
    }

    /** Of some stages in order, the value of the one before the last that has one of some symbols. */
    static List<Value> preceding(List<Value> stages, Set<Symbol> symbols) {
        Value landmark = null;
        for (int i = stages.size() - 1; i >= 0; i--) {
            if (symbols.contains(stages.get(i).symbol())) {
                landmark = stages.get(i);
            } else if (landmark != null) {
                return supported(List.of(stages.get(i)), landmark);
            }
        }
        return List.of();
    }

    /** Prose names one thing in several ways, so words that were found there also match with more or fewer: Atlas is Team Atlas. */
    private static boolean isAmong(Value value, Set<Symbol> symbols) {
        if (symbols.contains(value.symbol()) || value.finding() == null) {
            return symbols.contains(value.symbol());
        }
        Set<String> found = telling(value.symbol());
        return !found.isEmpty()
                && symbols.stream()
                        .map(ValueHistory::telling)
                        .anyMatch(named -> !named.isEmpty() && (found.containsAll(named) || named.containsAll(found)));
    }

    /** Its terms, but for an article before them. */
    private static Set<String> telling(Symbol symbol) {
        return Word.keys(Word.split(symbol.text())).stream()
                .dropWhile(Terms::isFunctionWord)
                .flatMap(word -> Terms.of(word).stream())
                .collect(Collectors.toSet());
    }

    /** A landmark that was found in prose is in no doubt, since the program names it too. */
    private static List<Value> supported(List<Value> values, Value landmark) {
        Value support = landmark.finding() == null ? landmark : landmark.confirmed();
        return values.stream().map(value -> value.supportedBy(support)).toList();
    }

    private static @Nullable Order earlier(List<Value> values, Order moment) {
        Order latest = null;
        for (Value value : values) {
            Order stated = value.stated();
            latest = stated != null && (latest == null || stated.compareTo(latest) > 0) ? stated : latest;
        }
        return latest == null ? null : (latest.compareTo(moment) < 0 ? latest : moment).justBefore();
    }
}
