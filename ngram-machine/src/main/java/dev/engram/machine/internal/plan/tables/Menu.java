package dev.engram.machine.internal.plan.tables;

import dev.engram.index.internal.facts.StoredTable;
import dev.engram.machine.internal.cells.Grid;
import dev.engram.machine.internal.cells.Measure;
import dev.engram.machine.internal.cells.Numbers;
import dev.engram.machine.internal.layers.Sense;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.machine.internal.questions.Decomposition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A question about one table, and every move that its program could make. Safe for many threads. */
public final class Menu {
    private static final int MOST_PAIRS = 12;
    private static final int MOST_GROUPS = 2;
    private static final BitSet NO_ROWS = new BitSet();

    public final TableQuestion phrase;
    public final TableProfile profile;
    public final Grid grid;
    final List<Anchor> anchors;
    public final List<Move> moves = new ArrayList<>();
    final Cues cues;

    /** Of entities only: a field that is no number is then no answer. */
    final boolean asksForNumber;

    public final Plan start;

    /** For each column, the question's words that are in its name. */
    private final long[] names;

    public Menu(TableQuestion phrase, StoredTable table) {
        this.phrase = phrase;
        this.profile = TableProfile.of(table);
        this.grid = profile.grid;
        this.asksForNumber =
                table.cells().areEntities() && Decomposition.of(phrase.text()).amount() == Amount.COUNT;
        this.names = profile.headings.stream()
                .mapToLong(heading ->
                        phrase.where(word -> heading.keys.contains(phrase.keys().get(word))))
                .toArray();
        this.anchors = Anchors.of(phrase, profile, named());
        anchors.forEach(this::addFilters);
        addPairs();
        profile.headings.forEach(this::addMoves);
        // Entities have no neighbours.
        Stream.of(Verb.FIRST, Verb.LAST, Verb.NEXT, Verb.PREVIOUS, Verb.ALL_BELOW, Verb.ALL_ABOVE, Verb.COUNT)
                .filter(verb -> verb.kind != Verb.Kind.SHIFT || !table.cells().areEntities())
                .forEach(verb -> add(verb, null, List.of(), NO_ROWS));
        this.cues = new Cues(this);
        this.start = new Plan(this);
    }

    /** The words that name a column, or none for the column -1. */
    long named(int column) {
        return column < 0 ? 0 : names[column];
    }

    /** The words that are in any column's name. */
    long named() {
        return LongStream.of(names).reduce(0, (some, more) -> some | more);
    }

    /** The words of the anchors that pass a test. */
    long anchored(Predicate<Anchor> test) {
        return anchors.stream().filter(test).mapToLong(Anchor::words).reduce(0, (some, more) -> some | more);
    }

    long topical() {
        return phrase.where(word -> profile.topic.contains(phrase.keys().get(word)));
    }

    /** The content words that the table has somewhere. */
    public long found() {
        return phrase.content()
                & (named()
                        | topical()
                        | anchored(anchor -> anchor.kind() != Anchor.Kind.GUESS
                                && (anchor.kind() != Anchor.Kind.AMOUNT
                                        || !anchor.rows().isEmpty())));
    }

    /** How like the question the likest of the table's names is. */
    double likeness() {
        return Stream.concat(profile.headings.stream().map(heading -> heading.meaning), Stream.of(profile.topicMeaning))
                .mapToDouble(meaning -> Sense.cosine(phrase.whole(), meaning))
                .max()
                .orElseThrow();
    }

    /** A rough measure of how far the question is about this table, for choosing which few to write programs for. */
    public double fit() {
        return Long.bitCount(found()) + 2 * likeness();
    }

    /** Whether the question's own words point to a move. */
    public boolean isCued(Move move) {
        return move.anchors.isEmpty()
                ? move.column() < 0 || (named(move.column()) & phrase.content()) != 0
                : !move.isGuess();
    }

    private void addFilters(Anchor anchor) {
        Measure measure = anchor.measure();
        if (fits(Verb.IS, anchor)
                && (!anchor.rows().isEmpty()
                        || (anchor.verbatim() && (measure.isDate() || named(anchor.column()) != 0)))) {
            add(Verb.IS, measure, List.of(anchor), anchor.rows());
        }
        if (!anchor.rows().isEmpty() && anchor.kind() != Anchor.Kind.GUESS && fits(Verb.IS_NOT, anchor)) {
            add(Verb.IS_NOT, measure, List.of(anchor), Grid.without(grid.body(), anchor.rows()));
        }
        if (anchor.kind() == Anchor.Kind.AMOUNT
                && !Numbers.isOrdinal(phrase.spoken().get(anchor.first()))) {
            Stream.of(Verb.ABOVE, Verb.BELOW, Verb.AT_LEAST, Verb.AT_MOST)
                    .filter(verb -> fits(verb, anchor))
                    .forEach(verb -> add(
                            verb,
                            measure,
                            List.of(anchor),
                            measure.compared(anchor.literal(), verb.comparison()::admits)));
        }
    }

    /** The programmer learned on sheets that a filter seldom leaves nothing, and would rather take in the bound itself. Over entities, the words decide. */
    private boolean fits(Verb verb, Anchor anchor) {
        if (!grid.stored().cells().areEntities() || anchor.kind() != Anchor.Kind.AMOUNT) {
            return true;
        }
        String before =
                " " + String.join(" ", phrase.spoken().subList(Math.max(0, anchor.first() - 3), anchor.first()));
        if (before.matches(".* (?:at least|at most|not? \\w+ than)")) {
            return verb == Verb.AT_LEAST || verb == Verb.AT_MOST;
        }
        return !before.matches(".* (?:than|over|above|under|below)") || verb == Verb.ABOVE || verb == Verb.BELOW;
    }

    private void addPairs() {
        List<Anchor> single = anchors.stream()
                .filter(anchor ->
                        anchor.kind() != Anchor.Kind.GUESS && !anchor.rows().isEmpty())
                .toList();
        single.stream()
                .flatMap(one -> single.stream()
                        .filter(other -> one.last() < other.first()
                                && one.measure().equals(other.measure())
                                && !one.rows().equals(other.rows()))
                        .map(other -> List.of(one, other)))
                .limit(MOST_PAIRS)
                .forEach(pair -> add(
                        Verb.EITHER,
                        pair.get(0).measure(),
                        pair,
                        Grid.either(pair.get(0).rows(), pair.get(1).rows())));
    }

    private void addMoves(Heading heading) {
        Measure first = heading.column.measure();
        if (heading.column.values().isEmpty()) {
            return;
        }
        add(first, Verb.HOP);
        if (heading.repeats) {
            add(first, Verb.SAME, Verb.DISTINCT, Verb.MODE, Verb.RAREST);
        }
        if (heading.hasBlanks && named(heading.column.index()) != 0) {
            add(Verb.BLANK, first, List.of(), first.equalTo(""));
            add(Verb.FILLED, first, List.of(), Grid.without(grid.body(), first.equalTo("")));
        }
        for (Measure measure : heading.measures) {
            boolean isYear = first.isDate() && !measure.isFirst();
            add(measure, Verb.DIFF);
            if (!isYear) {
                add(measure, Verb.LARGEST, Verb.SMALLEST);
            }
            if (measure.isFirst()) {
                add(measure, Verb.MORE, Verb.LESS);
            }
            if (!measure.isDate()
                    && !(measure.isFirst() && heading.column.values().stream().anyMatch(cell -> cell.contains(":")))) {
                add(measure, Verb.MAX, Verb.MIN);
            }
            if (!first.isDate()) {
                add(measure, Verb.SUM, Verb.AVERAGE);
            }
        }
        if (first.isPlain()) {
            addGroups(first);
        }
    }

    private void addGroups(Measure measure) {
        profile.headings.stream()
                .filter(group -> group.repeats
                        && !group.column.equals(measure.column())
                        && (named(group.column.index()) & phrase.content()) != 0)
                .limit(MOST_GROUPS)
                .forEach(group -> Stream.of(Verb.LARGEST_SUM, Verb.SMALLEST_SUM)
                        .forEach(verb ->
                                moves.add(new Move(moves.size(), verb, measure, List.of(), NO_ROWS, group.column))));
    }

    private void add(Measure measure, Verb... verbs) {
        Stream.of(verbs).forEach(verb -> add(verb, measure, List.of(), NO_ROWS));
    }

    private void add(Verb verb, @Nullable Measure measure, List<Anchor> used, BitSet passed) {
        moves.add(new Move(moves.size(), verb, measure, used, passed, null));
    }
}
