package dev.engram.training.sheets;

import dev.engram.training.Dice;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** Asks about one sheet, and works the answers out from what its cells were made of. */
final class Asker {
    private static final int MOST_ANSWERS = 5;

    private final Sheet sheet;
    private final Dice dice;
    private final Map<String, List<String>> wordings;

    record Pair(String question, List<String> answers) {}

    Asker(Sheet sheet, Dice dice, Map<String, List<String>> wordings) {
        this.sheet = sheet;
        this.dice = dice;
        this.wordings = wordings;
    }

    /** Empty if the sheet does not lend itself to the kind that was drawn. */
    Optional<Pair> ask() {
        List<Function<Draft, Optional<Pair>>> kinds = List.of(
                this::lookUp,
                this::lookUp,
                this::lookUp,
                this::lookUp,
                this::rows,
                this::extreme,
                this::extreme,
                this::extreme,
                this::extreme,
                this::group,
                this::count,
                this::count,
                this::compared,
                this::sum,
                this::sum,
                this::sum);
        return dice.pick(kinds).apply(new Draft(sheet, dice, wordings));
    }

    /** A look-up, for a row or a column that the sheet need not have. */
    Optional<String> lookUp(String row, Column column) {
        Draft draft = new Draft(sheet, dice, wordings);
        return lookUp(draft.set("C", draft.name(column)), row, column);
    }

    private Optional<Pair> lookUp(Draft draft) {
        int row = dice.pick(draft.rows);
        Column by = dice.chance(0.15)
                ? draft.take("D", column -> column.kind() == Field.Kind.CODE).orElse(sheet.key())
                : sheet.key();
        return draft.take("C", column -> column.kind() != Field.Kind.FLAG)
                .flatMap(column -> pair(
                        lookUp(draft, by.cells().get(row), column),
                        List.of(column.cells().get(row))));
    }

    private Optional<String> lookUp(Draft draft, String row, Column column) {
        boolean coded = sheet.key().kind() == Field.Kind.CODE;
        String before = dice.chance(coded ? 0.7 : 0.1)
                ? draft.phrase("R ")
                : sheet.key().kind() == Field.Kind.TEXT && dice.chance(0.2) ? "the " : "";
        draft.set("K", before + row + (before.equals("the ") && dice.chance(0.4) ? draft.phrase(" R") : ""));
        List<String> own = column.field().wordings("ask");
        if (!own.isEmpty() && dice.chance(0.55)) {
            return draft.question(dice.pick(own));
        }
        boolean special = (column.kind() == Field.Kind.PERSON && dice.chance(0.8))
                || (column.kind() == Field.Kind.DATE && dice.chance(0.3));
        return draft.question(draft.any(special ? column.kind().name().toLowerCase(Locale.ROOT) : "look-up"));
    }

    private Optional<Pair> rows(Draft draft) {
        if (dice.chance(0.4)) {
            return draft.conditions(1, 0.4).hasConditions()
                    ? pair(draft.question(draft.any("rows")), cells(sheet.key(), draft.rows))
                    : Optional.empty();
        }
        return draft.take("C", column -> column.kind() != Field.Kind.FLAG).flatMap(column -> {
            draft.set("V", draft.narrow(column));
            List<String> own = column.field().wordings("with");
            String wording = column.kind() == Field.Kind.STATE
                    ? draft.any("being")
                    : !own.isEmpty() && dice.chance(0.6)
                            ? dice.any("which R is ", "which RR are ") + dice.pick(own)
                            : draft.any("matching");
            return pair(draft.question(wording), cells(sheet.key(), draft.rows));
        });
    }

    private Optional<Pair> extreme(Draft draft) {
        boolean most = dice.chance(0.6);
        return draft.take("C", column -> !column.amounts().isEmpty()).flatMap(column -> {
            boolean own = superlative(draft.conditions(0.3), column, most);
            List<Integer> best = best(draft.rows, column.amounts()::get, most);
            if (best.size() != 1 || draft.rows.size() < 2) {
                return Optional.empty();
            }
            if (!own && dice.chance(0.2)) {
                return pair(draft.question(draft.any("extreme value")), cells(column, best));
            }
            String kind = own ? "own extreme" : "extreme";
            Optional<Column> other =
                    dice.chance(0.15) ? draft.take("D", any -> any.kind() != Field.Kind.FLAG) : Optional.empty();
            String lead = other.isPresent()
                    ? "other "
                    : sheet.key().kind() == Field.Kind.PERSON && dice.chance(0.6) ? "who " : "";
            return pair(draft.question(draft.any(lead + kind)), cells(other.orElse(sheet.key()), best));
        });
    }

    /** Returns whether it is in the column's own words. */
    private boolean superlative(Draft draft, Column column, boolean most) {
        List<String> own = column.field().wordings(most ? "most" : "least");
        draft.set(
                "E",
                column.kind() != Field.Kind.DATE
                        ? draft.any(most ? "most" : "least")
                        : most ? dice.any("latest", "most recent") : "earliest");
        boolean used = !own.isEmpty() && dice.chance(0.55);
        draft.set("P", used ? draft.phrase(dice.pick(own)) : "");
        return used;
    }

    /** Where the wording does not say "total", the question is asked only if the largest row is of the same group. */
    private Optional<Pair> group(Draft draft) {
        boolean most = dice.chance(0.75);
        return draft.take(
                        "D",
                        column -> column.repeats() && column.amounts().isEmpty() && column.kind() != Field.Kind.FLAG)
                .flatMap(group -> {
                    Optional<Column> summed = dice.chance(0.7) ? draft.take("C", Asker::adds) : Optional.empty();
                    ToDoubleFunction<Integer> amount = row ->
                            summed.map(column -> column.amounts().get(row)).orElse(1.0);
                    ToDoubleFunction<Integer> total = row -> draft.rows.stream()
                            .filter(other -> group.cells()
                                    .get(other)
                                    .equals(group.cells().get(row)))
                            .mapToDouble(amount)
                            .sum();
                    List<String> best = cells(group, best(draft.rows, total, most || summed.isEmpty()));
                    String wording =
                            draft.any(summed.map(column -> superlative(draft, column, most) ? "own group" : "group")
                                    .orElse("commonest"));
                    boolean clear = summed.isEmpty()
                            || wording.matches(".*(total|overall|combined).*")
                            || best.equals(cells(group, best(draft.rows, amount, most)));
                    return best.size() == 1 && clear ? pair(draft.question(wording), best) : Optional.empty();
                });
    }

    private Optional<Pair> count(Draft draft) {
        double kind = dice.random().nextDouble();
        if (kind < 0.05) {
            return draft.take("D", column -> column.repeats() && column.kind().compareTo(Field.Kind.STATE) < 0)
                    .flatMap(column -> number(
                            draft.set("DD", draft.phrase("D").replaceFirst("y$", "ie") + "s")
                                    .question(draft.any("distinct")),
                            cells(column, draft.rows).size()));
        }
        if (kind < 0.45) {
            boolean being = kind < 0.3;
            return draft.take(
                            "C",
                            column -> being
                                    ? column.kind() == Field.Kind.STATE
                                    : column.repeats() && column.kind().compareTo(Field.Kind.TEXT) <= 0)
                    .flatMap(column -> {
                        draft.set("V", draft.narrow(column)).conditions(0.25);
                        return number(
                                draft.question(draft.any(being ? "count being" : "count having")), draft.rows.size());
                    });
        }
        draft.conditions(0.85, 0.25);
        return number(draft.question(draft.any("count")), draft.rows.size());
    }

    private Optional<Pair> compared(Draft draft) {
        String how = dice.any("above", "above", "above", "below", "below", "at least", "at most");
        return draft.take("C", column -> column.kind().isAmount()).flatMap(column -> {
            BigDecimal bound = BigDecimal.valueOf(column.amounts().get(dice.pick(draft.rows)))
                    .round(new MathContext(dice.pick(List.of(1, 2))));
            String said = bound.doubleValue() >= 1000 && dice.chance(0.6)
                    ? String.format(Locale.ROOT, "%,.0f", bound)
                    : bound.stripTrailingZeros().toPlainString();
            draft.set(
                    "V",
                    (column.kind() == Field.Kind.MONEY && dice.chance(0.5) ? "$" : "")
                            + said
                            + (column.kind() == Field.Kind.PERCENT ? "%" : ""));
            draft.conditions(0.2).rows.removeIf(row -> {
                double more = column.amounts().get(row) - bound.doubleValue();
                return !(Math.abs(more) < 1e-9
                        ? how.startsWith("at")
                        : more > 0 == (how.equals("above") || how.equals("at least")));
            });
            List<String> own = column.field().wordings(how);
            draft.set("P", draft.phrase(!own.isEmpty() && dice.chance(0.6) ? dice.pick(own) : draft.any(how)));
            return dice.chance(0.75)
                    ? number(draft.question(draft.any("count compared")), draft.rows.size())
                    : pair(draft.question(draft.any("rows compared")), cells(sheet.key(), draft.rows));
        });
    }

    private Optional<Pair> sum(Draft draft) {
        boolean average = dice.chance(0.2);
        return draft.take("C", column -> average ? column.kind().isAmount() : adds(column))
                .flatMap(column -> {
                    List<String> own = column.field().wordings("total");
                    String kind = average ? "average" : "sum";
                    if (!average && dice.chance(0.07)) {
                        Collections.shuffle(draft.rows, dice.random());
                        draft.rows.subList(2, draft.rows.size()).clear();
                        draft.set("K", String.join(" and ", cells(sheet.key(), draft.rows)));
                        kind = "pair sum";
                    } else if (!draft.conditions(0.65, 0.15).rows.isEmpty()
                            && !average
                            && !own.isEmpty()
                            && dice.chance(0.45)) {
                        draft.set("P", draft.phrase(dice.pick(own)));
                        kind = "own sum";
                    } else if (!average
                            && column.kind() == Field.Kind.MONEY
                            && sheet.others().stream()
                                            .filter(other -> other.kind() == Field.Kind.MONEY)
                                            .count()
                                    == 1
                            && dice.chance(0.3)) {
                        kind = "money sum";
                    }
                    double total = draft.rows.stream()
                            .mapToDouble(column.amounts()::get)
                            .sum();
                    return draft.rows.size() < 2
                            ? Optional.empty()
                            : number(draft.question(draft.any(kind)), average ? total / draft.rows.size() : total);
                });
    }

    private static boolean adds(Column column) {
        return column.kind() == Field.Kind.MONEY || column.kind() == Field.Kind.NUMBER;
    }

    private static List<Integer> best(List<Integer> rows, ToDoubleFunction<Integer> amount, boolean most) {
        DoubleSummaryStatistics all = rows.stream().mapToDouble(amount).summaryStatistics();
        return rows.stream()
                .filter(row -> amount.applyAsDouble(row) == (most ? all.getMax() : all.getMin()))
                .toList();
    }

    private static List<String> cells(Column column, List<Integer> rows) {
        return rows.stream().map(column.cells()::get).distinct().toList();
    }

    private static Optional<Pair> number(Optional<String> question, double answer) {
        return pair(
                question,
                List.of(BigDecimal.valueOf(answer)
                        .setScale(7, RoundingMode.HALF_EVEN)
                        .stripTrailingZeros()
                        .toPlainString()));
    }

    private static Optional<Pair> pair(Optional<String> question, List<String> answers) {
        return question.filter(text -> !answers.isEmpty() && answers.size() <= MOST_ANSWERS)
                .map(text -> new Pair(text, answers));
    }
}
