package dev.engram.training.internal.english.sheets;

import dev.engram.training.internal.descent.Dice;
import dev.engram.training.internal.english.everyday.Everyday;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fills columns, in the styles that people use. */
final class Cells {
    private static final List<String> DATES = List.of(
            "yyyy-MM-dd", "yyyy-MM-dd", "yyyy-MM-dd", "d MMM yyyy", "MMMM d, yyyy", "MMM d, yyyy", "d MMMM yyyy");

    private final Dice dice;
    private final Everyday everyday;

    Cells(Dice dice, Everyday everyday) {
        this.dice = dice;
        this.everyday = everyday;
    }

    /** @param unique whether it names the rows; it may then have fewer */
    Column fill(Field field, String header, int rows, boolean unique) {
        if (field.kind().isAmount()) {
            return amounts(field, header, rows);
        }
        if (field.kind() == Field.Kind.DATE) {
            DateTimeFormatter format = DateTimeFormatter.ofPattern(dice.pick(DATES), Locale.ENGLISH);
            LocalDate start = LocalDate.of(2019 + dice.random().nextInt(8), 1, 1);
            Stream<LocalDate> drawn = dice.random()
                    .ints(0, dice.pick(List.of(90, 360, 1500)))
                    .distinct()
                    .limit(rows)
                    .mapToObj(start::plusDays);
            List<LocalDate> days = (unique || dice.chance(0.4) ? drawn.sorted() : drawn).toList();
            return new Column(
                    field,
                    header,
                    days.stream().map(format::format).toList(),
                    days.stream().map(day -> (double) day.toEpochDay()).toList());
        }
        boolean each = unique
                || field.kind() == Field.Kind.CODE
                || (field.kind().compareTo(Field.Kind.LABEL) < 0 && dice.chance(0.3));
        List<String> values = values(field, each ? rows : 2 + dice.random().nextInt(4));
        List<String> cells = unique || values.size() == rows
                ? values
                : Stream.generate(() -> dice.pick(values)).limit(rows).toList();
        return new Column(field, header, cells, List.of());
    }

    /** Different ones, up to a number. */
    List<String> values(Field field, int most) {
        String stem = dice.pick(field.values());
        int first = 1 + dice.random().nextInt(dice.pick(List.of(5, 900, 9000)));
        int step = 1 + dice.random().nextInt(3);
        boolean surnames = dice.chance(0.8);
        Stream<String> drawn = switch (field.kind()) {
            case PERSON ->
                Stream.generate(() -> everyday.expand("@person")
                                + (surnames ? everyday.expand("@fullname").replaceFirst(".*(?= )", "") : ""))
                        .filter(name -> name.matches("\\p{Lu}\\S+( \\p{Lu}\\S+)?"));
            case SERIES -> field.values().stream();
            case CODE ->
                IntStream.iterate(first, number -> number + step)
                        .mapToObj(number ->
                                stem + (stem.isEmpty() ? 3000 + number : String.format(Locale.ROOT, "%03d", number)));
            case FLAG -> dice.chance(0.7) ? Stream.of("Yes", "No") : Stream.of("Y", "N");
            default -> Stream.generate(() -> everyday.expand(dice.pick(field.values())));
        };
        return drawn.limit(20L * most).distinct().limit(most).toList();
    }

    private Column amounts(Field field, String header, int rows) {
        double least = Double.parseDouble(field.values().get(0));
        double most = Double.parseDouble(field.values().get(1));
        int decimals = switch (field.kind()) {
            case MONEY -> most < 50_000 && dice.chance(0.6) ? 2 : 0;
            case SCORE -> 1;
            default -> field.kind() == Field.Kind.PERCENT && dice.chance(0.4) ? 1 : 0;
        };
        double grain = decimals == 0 && least >= 500 ? dice.pick(List.of(1, 50, 100)) : Math.pow(10, -decimals);
        String format = (field.kind() == Field.Kind.MONEY ? dice.any("", "", "$", "$", "€", "£") : "")
                + (dice.chance(0.5) ? "%,." : "%.") + decimals + "f"
                + (field.kind() == Field.Kind.PERCENT && dice.chance(0.8) ? "%%" : "");
        List<Double> amounts = dice.random()
                .doubles(rows)
                .mapToObj(share -> grain * Math.round((least + (most - least) * Math.pow(share, 1.5)) / grain))
                .toList();
        return new Column(
                field,
                header,
                amounts.stream()
                        .map(amount -> String.format(Locale.ROOT, format, amount))
                        .toList(),
                amounts);
    }
}
