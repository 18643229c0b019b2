package dev.engram.training.internal.english.sheets;

import dev.engram.training.internal.descent.Dice;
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
        List<Function<SheetQuestion, Optional<Pair>>> kinds = List.of(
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
        return dice.pick(kinds).apply(new SheetQuestion(sheet, dice, wordings));
    }

    /** A look-up, for a row or a column that the sheet need not have. */
    Optional<String> lookUp(String row, Column column) {
        SheetQuestion question = new SheetQuestion(sheet, dice, wordings);
        return lookUp(question.set("C", question.name(column)), row, column);
    }

    private Optional<Pair> lookUp(SheetQuestion question) {
        int row = dice.pick(question.rows);
        Column by = dice.chance(0.15)
                ? question.take("D", column -> column.kind() == Field.Kind.CODE).orElse(sheet.key())
                : sheet.key();
        return question.take("C", column -> column.kind() != Field.Kind.FLAG)
                .flatMap(column -> pair(
                        lookUp(question, by.cells().get(row), column),
                        List.of(column.cells().get(row))));
    }

    private Optional<String> lookUp(SheetQuestion question, String row, Column column) {
        boolean coded = sheet.key().kind() == Field.Kind.CODE;
        String before = dice.chance(coded ? 0.7 : 0.1)
                ? question.phrase("R ")
                : sheet.key().kind() == Field.Kind.TEXT && dice.chance(0.2) ? "the " : "";
        question.set("K", before + row + (before.equals("the ") && dice.chance(0.4) ? question.phrase(" R") : ""));
        List<String> own = column.field().wordings("ask");
        if (!own.isEmpty() && dice.chance(0.55)) {
            return question.question(dice.pick(own));
        }
        boolean special = (column.kind() == Field.Kind.PERSON && dice.chance(0.8))
                || (column.kind() == Field.Kind.DATE && dice.chance(0.3));
        return question.question(question.any(special ? column.kind().name().toLowerCase(Locale.ROOT) : "look-up"));
    }

    private Optional<Pair> rows(SheetQuestion question) {
        if (dice.chance(0.4)) {
            return question.conditions(1, 0.4).hasConditions()
                    ? pair(question.question(question.any("rows")), cells(sheet.key(), question.rows))
                    : Optional.empty();
        }
        return question.take("C", column -> column.kind() != Field.Kind.FLAG).flatMap(column -> {
            question.set("V", question.narrow(column));
            List<String> own = column.field().wordings("with");
            String wording = column.kind() == Field.Kind.STATE
                    ? question.any("being")
                    : !own.isEmpty() && dice.chance(0.6)
                            ? dice.any("which R is ", "which RR are ") + dice.pick(own)
                            : question.any("matching");
            return pair(question.question(wording), cells(sheet.key(), question.rows));
        });
    }

    private Optional<Pair> extreme(SheetQuestion question) {
        boolean most = dice.chance(0.6);
        return question.take("C", column -> !column.amounts().isEmpty()).flatMap(column -> {
            boolean own = superlative(question.conditions(0.3), column, most);
            List<Integer> best = best(question.rows, column.amounts()::get, most);
            if (best.size() != 1 || question.rows.size() < 2) {
                return Optional.empty();
            }
            if (!own && dice.chance(0.2)) {
                return pair(question.question(question.any("extreme value")), cells(column, best));
            }
            String kind = own ? "own extreme" : "extreme";
            Optional<Column> other =
                    dice.chance(0.15) ? question.take("D", any -> any.kind() != Field.Kind.FLAG) : Optional.empty();
            String lead = other.isPresent()
                    ? "other "
                    : sheet.key().kind() == Field.Kind.PERSON && dice.chance(0.6) ? "who " : "";
            return pair(question.question(question.any(lead + kind)), cells(other.orElse(sheet.key()), best));
        });
    }

    /** Returns whether it is in the column's own words. */
    private boolean superlative(SheetQuestion question, Column column, boolean most) {
        List<String> own = column.field().wordings(most ? "most" : "least");
        question.set(
                "E",
                column.kind() != Field.Kind.DATE
                        ? question.any(most ? "most" : "least")
                        : most ? dice.any("latest", "most recent") : "earliest");
        boolean used = !own.isEmpty() && dice.chance(0.55);
        question.set("P", used ? question.phrase(dice.pick(own)) : "");
        return used;
    }

    /** Where the wording does not say "total", the question is asked only if the largest row is of the same group. */
    private Optional<Pair> group(SheetQuestion question) {
        boolean most = dice.chance(0.75);
        return question.take(
                        "D",
                        column -> column.repeats() && column.amounts().isEmpty() && column.kind() != Field.Kind.FLAG)
                .flatMap(group -> {
                    Optional<Column> summed = dice.chance(0.7) ? question.take("C", Asker::adds) : Optional.empty();
                    ToDoubleFunction<Integer> amount = row ->
                            summed.map(column -> column.amounts().get(row)).orElse(1.0);
                    ToDoubleFunction<Integer> total = row -> question.rows.stream()
                            .filter(other -> group.cells()
                                    .get(other)
                                    .equals(group.cells().get(row)))
                            .mapToDouble(amount)
                            .sum();
                    List<String> best = cells(group, best(question.rows, total, most || summed.isEmpty()));
                    String wording = question.any(
                            summed.map(column -> superlative(question, column, most) ? "own group" : "group")
                                    .orElse("commonest"));
                    boolean clear = summed.isEmpty()
                            || wording.matches(".*(total|overall|combined).*")
                            || best.equals(cells(group, best(question.rows, amount, most)));
                    return best.size() == 1 && clear ? pair(question.question(wording), best) : Optional.empty();
                });
    }

    private Optional<Pair> count(SheetQuestion question) {
        double kind = dice.random().nextDouble();
        if (kind < 0.05) {
            return question.take(
                            "D", column -> column.repeats() && column.kind().compareTo(Field.Kind.STATE) < 0)
                    .flatMap(column -> number(
                            question.set("DD", question.phrase("D").replaceFirst("y$", "ie") + "s")
                                    .question(question.any("distinct")),
                            cells(column, question.rows).size()));
        }
        if (kind < 0.45) {
            boolean being = kind < 0.3;
            return question.take(
                            "C",
                            column -> being
                                    ? column.kind() == Field.Kind.STATE
                                    : column.repeats() && column.kind().compareTo(Field.Kind.TEXT) <= 0)
                    .flatMap(column -> {
                        question.set("V", question.narrow(column)).conditions(0.25);
                        return number(
                                question.question(question.any(being ? "count being" : "count having")),
                                question.rows.size());
                    });
        }
        question.conditions(0.85, 0.25);
        return number(question.question(question.any("count")), question.rows.size());
    }

    private Optional<Pair> compared(SheetQuestion question) {
        String how = dice.any("above", "above", "above", "below", "below", "at least", "at most");
        return question.take("C", column -> column.kind().isAmount()).flatMap(column -> {
            BigDecimal bound = BigDecimal.valueOf(column.amounts().get(dice.pick(question.rows)))
                    .round(new MathContext(dice.pick(List.of(1, 2))));
            String said = bound.doubleValue() >= 1000 && dice.chance(0.6)
                    ? String.format(Locale.ROOT, "%,.0f", bound)
                    : bound.stripTrailingZeros().toPlainString();
            question.set(
                    "V",
                    (column.kind() == Field.Kind.MONEY && dice.chance(0.5) ? "$" : "")
                            + said
                            + (column.kind() == Field.Kind.PERCENT ? "%" : ""));
            question.conditions(0.2).rows.removeIf(row -> {
                double more = column.amounts().get(row) - bound.doubleValue();
                return !(Math.abs(more) < 1e-9
                        ? how.startsWith("at")
                        : more > 0 == (how.equals("above") || how.equals("at least")));
            });
            List<String> own = column.field().wordings(how);
            question.set("P", question.phrase(!own.isEmpty() && dice.chance(0.6) ? dice.pick(own) : question.any(how)));
            return dice.chance(0.75)
                    ? number(question.question(question.any("count compared")), question.rows.size())
                    : pair(question.question(question.any("rows compared")), cells(sheet.key(), question.rows));
        });
    }

    private Optional<Pair> sum(SheetQuestion question) {
        boolean average = dice.chance(0.2);
        return question.take("C", column -> average ? column.kind().isAmount() : adds(column))
                .flatMap(column -> {
                    List<String> own = column.field().wordings("total");
                    String kind = average ? "average" : "sum";
                    if (!average && dice.chance(0.07)) {
                        Collections.shuffle(question.rows, dice.random());
                        question.rows.subList(2, question.rows.size()).clear();
                        question.set("K", String.join(" and ", cells(sheet.key(), question.rows)));
                        kind = "pair sum";
                    } else if (!question.conditions(0.65, 0.15).rows.isEmpty()
                            && !average
                            && !own.isEmpty()
                            && dice.chance(0.45)) {
                        question.set("P", question.phrase(dice.pick(own)));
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
                    double total = question.rows.stream()
                            .mapToDouble(column.amounts()::get)
                            .sum();
                    return question.rows.size() < 2
                            ? Optional.empty()
                            : number(
                                    question.question(question.any(kind)),
                                    average ? total / question.rows.size() : total);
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
