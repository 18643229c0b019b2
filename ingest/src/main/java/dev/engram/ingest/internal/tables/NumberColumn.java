package dev.engram.ingest.internal.tables;

import dev.engram.ingest.Notation;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column in which nearly every cell is a number, perhaps with a currency or a unit. */
final class NumberColumn {
    private static final Pattern CELL = Pattern.compile(
            "(?<open>\\()?(?<sign>[-+−]?)(?<before>\\p{Lu}{0,2}\\p{Sc} ?|\\p{Lu}{3} )?"
                    + "(?<minus>[-−]?)(?<digits>\\d(?:[\\d.,'’ ]{0,30}\\d)?)(?<after> ?(?:%|\\p{Sc})| \\p{L}{1,4}\\.?)?(?<close>[)-])?");
    private static final Pattern WITH_POINT = Pattern.compile(
            "(?:\\d+|[1-9]\\d{0,2}([,'’ ])\\d{3}(?:\\1\\d{3})*|[1-9]\\d?(?:,\\d\\d)+,\\d{3})(?:\\.\\d+)?");
    private static final Pattern WITH_COMMA =
            Pattern.compile("(?:\\d+|[1-9]\\d{0,2}([.'’ ])\\d{3}(?:\\1\\d{3})*)(?:,\\d+)?");

    /** What a stored cell can be read as, without its column. */
    private static final Pattern ORDINARY = Pattern.compile("(?:\\d+|\\d{1,3}(?:,\\d{3})+)(?:\\.\\d+)?");

    private static final Pattern TELEPHONE = Pattern.compile("\\d{3}(?: \\d{3}){2,}");
    private static final double SHARE = 0.8;

    private final List<String> digits;

    /** Brackets make a number negative only beside numbers that have none. */
    private final boolean hasBareNumbers;

    private NumberColumn(List<String> digits, boolean hasBareNumbers) {
        this.digits = digits;
        this.hasBareNumbers = hasBareNumbers;
    }

    /** @param typed cells that are numbers already, and show nothing of how the others are written */
    static Optional<NumberColumn> of(List<String> filled, Set<String> typed) {
        long numbers = filled.stream().filter(typed::contains).count();
        List<String> digits = filled.stream()
                .filter(cell -> !typed.contains(cell))
                .map(CELL::matcher)
                .filter(Matcher::matches)
                .map(cell -> cell.group("digits"))
                .filter(number -> fits(number, Notation.Decimal.POINT) || fits(number, Notation.Decimal.COMMA))
                .toList();
        return digits.isEmpty()
                        || digits.size() + numbers < SHARE * filled.size()
                        || filled.stream().allMatch(TELEPHONE.asMatchPredicate())
                ? Optional.empty()
                : Optional.of(new NumberColumn(digits, filled.stream().anyMatch(cell -> !cell.startsWith("("))));
    }

    /** The marks that some cell can only have. */
    Set<Notation.Decimal> shown() {
        Set<Notation.Decimal> shown = EnumSet.noneOf(Notation.Decimal.class);
        for (String number : digits) {
            if (!fits(number, Notation.Decimal.COMMA)) {
                shown.add(Notation.Decimal.POINT);
            } else if (!fits(number, Notation.Decimal.POINT)) {
                shown.add(Notation.Decimal.COMMA);
            }
        }
        return shown;
    }

    /** A number that the mark makes a difference to, if there is one. */
    Optional<String> example() {
        return digits.stream()
                .filter(number -> number.contains(".") || number.contains(","))
                .filter(number -> fits(number, Notation.Decimal.POINT) && fits(number, Notation.Decimal.COMMA))
                .findFirst();
    }

    /** With a decimal point and a minus sign, unless it is ordinary. The mark counts only if the cell does not show its own. */
    String rewrite(String text, Notation.Decimal mark) {
        Matcher cell = CELL.matcher(text);
        if (!cell.matches()) {
            return text;
        }
        String number = cell.group("digits");
        boolean comma = fits(number, Notation.Decimal.COMMA)
                && (mark == Notation.Decimal.COMMA || !fits(number, Notation.Decimal.POINT));
        boolean bracketed = cell.group("open") != null && ")".equals(cell.group("close")) && hasBareNumbers;
        boolean owed =
                bracketed || (cell.group("open") == null && "-".equals(cell.group("close")) && !number.matches("\\d+"));
        if ((!comma && !fits(number, Notation.Decimal.POINT))
                || (!owed && (cell.group("open") != null || cell.group("close") != null))) {
            return text;
        }
        String plain = comma ? number.replaceAll("[^\\d,]", "").replace(',', '.') : number.replaceAll("[^\\d.]", "");
        String before = Objects.toString(cell.group("before"), "");
        String after = Objects.toString(cell.group("after"), "");
        boolean signed = before.strip().length() <= 1
                && (after.isEmpty() || !Character.isLetter(after.strip().charAt(0)));
        if (!owed
                && (plain.equals(number) || (!comma && ORDINARY.matcher(number).matches()))) {
            return text;
        }
        String sign = owed ? "-" : cell.group("sign") + cell.group("minus");
        return signed ? sign + before + plain + after : before + sign + plain + after;
    }

    private static boolean fits(String number, Notation.Decimal mark) {
        return (mark == Notation.Decimal.POINT ? WITH_POINT : WITH_COMMA)
                .matcher(number)
                .matches();
    }
}
