package dev.engram.training.internal.english.sheets;

import static java.util.Objects.requireNonNull;

import dev.engram.training.internal.descent.Dice;
import dev.engram.training.internal.english.Capital;
import dev.engram.training.internal.english.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One question while it is drawn: the words for its slots, and the rows that its conditions leave. */
final class SheetQuestion {
    private static final Pattern SLOT = Pattern.compile("(?<![\\p{L}-])(RR|DD|[KRCDPVFAE])(?![\\p{L}-])");

    final List<Integer> rows;

    private final Map<String, String> slots = new HashMap<>(Map.of("F", "", "A", ""));
    private final Set<Column> used = new HashSet<>();
    private final Sheet sheet;
    private final Dice dice;
    private final Map<String, List<String>> wordings;

    /** Whether it has a condition that the wording must show. */
    private final Set<String> needed = new HashSet<>();

    SheetQuestion(Sheet sheet, Dice dice, Map<String, List<String>> wordings) {
        this.sheet = sheet;
        this.dice = dice;
        this.wordings = wordings;
        this.rows = new ArrayList<>(IntStream.range(0, sheet.rows()).boxed().toList());
        List<String> noun = Resource.split(dice.pick(sheet.nouns()), "/");
        set("R", noun.get(0)).set("RR", noun.get(1));
    }

    SheetQuestion set(String slot, String words) {
        slots.put(slot, words);
        return this;
    }

    /** A column that the question has not used, if one passes a test. Its words go into a slot. */
    Optional<Column> take(String slot, Predicate<Column> test) {
        List<Column> free = sheet.others().stream()
                .filter(test)
                .filter(column -> !used.contains(column))
                .toList();
        if (free.isEmpty()) {
            return Optional.empty();
        }
        Column column = dice.pick(free);
        used.add(column);
        set(slot, name(column));
        return Optional.of(column);
    }

    /** A synonym is used only if no other column goes by it. */
    String name(Column column) {
        List<String> synonyms = column.field().synonyms().stream()
                .filter(word -> sheet.others().stream()
                        .noneMatch(
                                other -> !other.equals(column) && other.spoken().contains(word)))
                .toList();
        return !synonyms.isEmpty() && dice.chance(0.35) ? dice.pick(synonyms) : column.spoken();
    }

    /** Keeps the rows that have one row's value in a column, and gives that value as it is said. */
    String narrow(Column column) {
        String value = column.cells().get(dice.pick(rows));
        rows.removeIf(row -> !column.cells().get(row).equals(value));
        boolean plain = column.kind() == Field.Kind.STATE || (column.kind() == Field.Kind.LABEL && dice.chance(0.4));
        return plain ? value.toLowerCase(Locale.ROOT) : value;
    }

    /** Adds a condition with each of some probabilities, until one fails. */
    SheetQuestion conditions(double... probabilities) {
        for (int i = 0; i < probabilities.length && dice.chance(probabilities[i]); i++) {
            take("condition", column -> column.repeats() && column.amounts().isEmpty())
                    .ifPresent(this::condition);
        }
        return this;
    }

    private void condition(Column column) {
        if (column.kind() == Field.Kind.FLAG) {
            boolean yes = dice.chance(0.75);
            rows.removeIf(row -> column.cells().get(row).startsWith("Y") != yes);
            append(
                    yes && !needed.contains("A") ? "A" : "F",
                    (yes && !needed.contains("A") ? "" : yes ? "that are " : "that are not ") + column.spoken());
            return;
        }
        String value = narrow(column);
        if (!needed.contains("A")
                && dice.chance(
                        column.kind() == Field.Kind.STATE ? 0.7 : column.kind() == Field.Kind.LABEL ? 0.25 : 0)) {
            append("A", value);
            return;
        }
        List<String> own = column.field().wordings("with");
        String wording = !own.isEmpty() && dice.chance(0.85)
                ? dice.pick(own)
                : column.kind() == Field.Kind.STATE && dice.chance(0.6) ? "that are V" : any("with");
        append("F", fill(wording, Map.of("V", value, "C", name(column))));
    }

    private void append(String slot, String words) {
        needed.add(slot);
        slots.merge(slot, " " + words, String::concat);
    }

    boolean hasConditions() {
        return !needed.isEmpty();
    }

    /** Any wording of a kind. */
    String any(String kind) {
        return dice.pick(requireNonNull(wordings.get(kind), kind));
    }

    /** With its slots filled. */
    String phrase(String wording) {
        return fill(wording, slots);
    }

    /** Empty if the wording has no place for one of its conditions. */
    Optional<String> question(String wording) {
        if (!SLOT.matcher(wording).results().map(MatchResult::group).toList().containsAll(needed)) {
            return Optional.empty();
        }
        String text = phrase(wording).replaceAll(" +", " ").strip();
        if (text.matches(".* (are|were)")) {
            return Optional.empty();
        }
        return Optional.of(
                dice.chance(0.15)
                        ? text.toLowerCase(Locale.ROOT)
                        : Capital.first(text) + (dice.chance(0.9) ? "?" : ""));
    }

    private static String fill(String wording, Map<String, String> words) {
        return SLOT.matcher(wording)
                .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(words.get(slot.group()), wording)));
    }
}
