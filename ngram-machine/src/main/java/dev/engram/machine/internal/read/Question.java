package dev.engram.machine.internal.read;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.questions.Kinds;
import dev.engram.machine.internal.time.DateMention;
import dev.engram.machine.internal.time.Dates;
import dev.engram.machine.internal.time.Days;
import dev.engram.machine.internal.time.Tense;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A simple question, and what its own words say about the answer that it wants. */
final class Question {

    private static final Pattern EXPLAIN = Pattern.compile(
            "(?i)(?:^|, )(?:why\\b|how (?:to|do|does|did|can|could|should|would|will|is|are|was|were|has|have)\\b)");
    /** With such a verb, "how" asks what something is like. */
    private static final Pattern QUALITY =
            Pattern.compile("(?i)^how\\b.*\\b(?:feel|describe|look(?! up| for| after)|sound|seem)\\b");

    private static final Pattern AMOUNT =
            Pattern.compile("(?i)\\bhow (?:many|much|old|far|big|tall|high|deep|wide|heavy)\\b");
    private static final Pattern DIGITS = Pattern.compile("\\p{Nd}+");

    /** How much a name counts, beside another word. */
    private static final double NAME = 2;

    private final String text;
    private final @Nullable DateMention period;
    private final Map<String, Double> weights = new LinkedHashMap<>();
    private final Map<String, String> spellings = new HashMap<>();
    private final Set<String> identifiers = new HashSet<>();
    private final boolean asksWhen;
    private final boolean explains;
    private final Tense tense;

    /**
     * @param today what "last year" is told from
     * @param matter the day of what is asked about, near which "in March" lies
     */
    Question(String text, LocalDate today, LocalDate matter) {
        this.text = text;
        this.asksWhen = Decomposition.asksWhen(text);
        this.explains = EXPLAIN.matcher(text).find() && !QUALITY.matcher(text).find();
        this.tense = Tense.of(text);
        this.period = period(text, today, matter);
        for (Word word : Word.split(timeless())) {
            String written = word.symbol().text();
            boolean isIdentifier = DIGITS.matcher(written).find();
            if (isIdentifier) {
                identifiers.add(word.symbol().key());
            }
            if (!Terms.isFunctionWord(word.symbol().key()) && !written.matches("['’]s")) {
                List<String> terms = Terms.of(written);
                boolean isName = isIdentifier || (word.start() > 0 && Character.isUpperCase(written.codePointAt(0)));
                weights.putIfAbsent(terms.get(0), isName ? NAME : 1);
                spellings.putIfAbsent(terms.get(0), written);
            }
        }
    }

    String text() {
        return text;
    }

    /** Without the words that name its period. */
    String timeless() {
        if (period == null) {
            return text;
        }
        int start = period.lead().isEmpty()
                ? period.start()
                : text.toLowerCase(Locale.ROOT).lastIndexOf(period.lead() + " ", period.start());
        return (text.substring(0, Math.max(0, start)).stripTrailing() + text.substring(period.end()))
                .replaceFirst("^[, ]+", "");
    }

    /** The days that it is about, if it names any. */
    @Nullable
    Days period() {
        return period == null ? null : period.days();
    }

    /** Whether a text names its period in the same words. */
    boolean isPeriodIn(String words) {
        return period != null && Terms.of(words).containsAll(Terms.of(text.substring(period.start(), period.end())));
    }

    boolean asksWhen() {
        return asksWhen;
    }

    /** Whether it has a phrase that would be looked up first. */
    boolean isNested() {
        return Decomposition.of(text).split().inner() != null;
    }

    boolean isSingular() {
        return Decomposition.of(text).amount() == Amount.ONE;
    }

    /** The probability that some words are of the kind that it wants. */
    double wants(String words) {
        return Decomposition.of(text).wanted().agreement(Kinds.ofName(Symbol.of(words)));
    }

    boolean asksAmount() {
        return AMOUNT.matcher(text).find();
    }

    /** Whether it asks how or why. */
    boolean explains() {
        return explains;
    }

    Tense tense() {
        return tense;
    }

    /** Those of its words but for function words. */
    Set<String> terms() {
        return weights.keySet();
    }

    /** The word of one of its terms. */
    String spelling(String term) {
        return spellings.getOrDefault(term, term);
    }

    boolean isName(String term) {
        return weights.getOrDefault(term, 0.0) == NAME;
    }

    /** How much of it some terms cover, from 0 to 1. */
    double share(Collection<String> terms) {
        return weight(terms::contains) / Math.max(1, weight(term -> true));
    }

    boolean names(@Nullable String person) {
        return person != null && share(Terms.of(person)) > 0;
    }

    /** The share of its names that some terms lack. */
    double namesMissing(Collection<String> terms) {
        return weights.entrySet().stream()
                .filter(term -> term.getValue() == NAME)
                .mapToInt(term -> terms.contains(term.getKey()) ? 0 : 1)
                .average()
                .orElse(0);
    }

    /** The share of some words that it has itself. Only a question that offers a choice is answered with its own. */
    double echo(String words) {
        return text.contains(" or ")
                ? 0
                : Word.keys(Word.split(words)).stream()
                        .filter(word -> !Terms.isFunctionWord(word))
                        .mapToInt(word -> weights.containsKey(Terms.of(word).get(0)) ? 1 : 0)
                        .average()
                        .orElse(1);
    }

    /** Whether some words are all its own, or have most of its several. They are then no answer to it. */
    boolean isRestatedBy(String words) {
        return echo(words) == 1
                || (echo(words) > 0
                        && weights.keySet().stream()
                                        .filter(Terms.of(words)::contains)
                                        .count()
                                > Math.max(1, weights.size() / 2));
    }

    /** False if some terms lack one of its identifiers, and have another of that form: ticket 4821 says nothing of ticket 4822. */
    boolean admits(Set<String> terms) {
        return identifiers.stream()
                .allMatch(wanted -> terms.contains(wanted)
                        || terms.stream()
                                .noneMatch(other -> !identifiers.contains(other)
                                        && form(other).equals(form(wanted))));
    }

    private double weight(Predicate<String> counted) {
        return weights.entrySet().stream()
                .filter(term -> counted.test(term.getKey()))
                .mapToDouble(Map.Entry::getValue)
                .sum();
    }

    /** A plain number is like those of its length. In a code, any number is like any other. */
    private static String form(String word) {
        return DIGITS.matcher(word).matches()
                ? "#".repeat(word.length())
                : DIGITS.matcher(word).replaceAll("#");
    }

    /** A question in the present that names a day without its year means it as a value: "Is the launch on 4 May?". */
    private static @Nullable DateMention period(String text, LocalDate today, LocalDate matter) {
        List<DateMention> dates = Dates.in(text, today);
        if (dates.size() != 1) {
            return null;
        }
        DateMention date = dates.get(0);
        boolean bounds = date.lead().equals("as of") || (date.places() && !date.begins());
        return switch (date.kind()) {
            case ABSOLUTE, RELATIVE -> bounds ? date : null;
            case YEARLESS -> bounds && Tense.of(text) == Tense.PAST ? yearless(text, date, matter) : null;
            case WEEKDAY -> null;
        };
    }

    private static DateMention yearless(String text, DateMention latest, LocalDate matter) {
        DateMention near = Dates.in(text, matter, Tense.PRESENT).get(0);
        return near.days().start().isBefore(latest.days().start()) ? near : latest;
    }
}
