package dev.engram.machine.internal.plan.tables;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.cells.Grid;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.machine.internal.questions.Decomposition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The start of a program, and the rows that it has reached. It says which moves can follow, and what each would come
 * to. Filters stand in the order of their menu, so that a program has one spelling. Safe for many threads.
 */
@SuppressWarnings("EnumOrdinal") // Networks know verbs and kinds by their places.
public final class Plan {
    /** The most moves before the ending. */
    public static final int DEEPEST = 3;

    static final int TRAITS = 24;

    private static final int SIZES = 5;
    private static final int REUSES = 3;
    private static final int FAMILIES = 8;

    /** The outcome of a move that cannot be made. All others are below it. */
    static final int BARRED = FAMILIES * SIZES * REUSES;

    private static final int PATH_BITS = 16;

    /** Function words that a filter by equality would pass over. */
    private static final Pattern NARROWS = Pattern.compile(
            "not?|nor|t|or|but|other|before|after|above|below|under|over|more|most|few|only|same|was|were|had|been|did");

    public final Menu menu;
    public final List<Move> moves;
    public final BitSet rows;

    /** Its moves' numbers, in one. */
    public final long path;

    private final @Nullable Plan before;
    private final int size;

    /** The words of its anchors. */
    private final long used;

    /** Of a table of entities, the words of a value that must be filtered by next. */
    private final long pending;

    private volatile byte @Nullable [] outcomes;

    Plan(Menu menu) {
        this(menu, null, List.of(), menu.grid.body(), 0, 0);
    }

    private Plan(Menu menu, @Nullable Plan before, List<Move> moves, BitSet rows, long path, long used) {
        this.menu = menu;
        this.before = before;
        this.moves = moves;
        this.rows = rows;
        this.size = rows.cardinality();
        this.path = path;
        this.used = used;
        this.pending = isOfEntities() ? pending() : 0;
    }

    public Move last() {
        return moves.get(moves.size() - 1);
    }

    /** The same without its last move. */
    public Plan before() {
        return requireNonNull(before);
    }

    public boolean isFinished() {
        return lastIs(Verb.Kind.END);
    }

    /** Whether a move makes sense here, whatever it leads to. */
    boolean allows(Move move) {
        if (size == 0 || (move.words & used) != 0) {
            return move.verb == Verb.COUNT;
        }
        if (pending != 0) {
            return move.verb.kind == Verb.Kind.FILTER && (move.words & pending) != 0 && moves.size() < DEEPEST;
        }
        return switch (move.verb.kind) {
            case END -> allowsEnding(move);
            case FILTER ->
                moves.size() < DEEPEST
                        && (moves.isEmpty()
                                || (lastIs(Verb.Kind.FILTER)
                                        && (move.number > last().number || before().pending != 0)
                                        && !(move.isGuess() && last().isGuess()))
                                || (lastIs(Verb.Kind.SHIFT) && size > 1));
            case PICK -> moves.size() < DEEPEST && size > 1 && !lastIs(Verb.Kind.PICK);
            case SHIFT ->
                moves.size() < DEEPEST
                        && !moves.isEmpty()
                        && size <= (move.verb == Verb.NEXT || move.verb == Verb.PREVIOUS ? 4 : 1)
                        && moves.stream().noneMatch(earlier -> earlier.verb.kind == Verb.Kind.SHIFT);
        };
    }

    private boolean allowsEnding(Move move) {
        boolean countsOneKey =
                move.verb == Verb.COUNT && moves.size() == 1 && last().verb == Verb.IS && last().column() == 0;
        if (isOfEntities()
                && (countsOneKey
                        || (menu.asksForNumber
                                && move.givesCells()
                                && !move.measure().isPlain()))) {
            return false;
        }
        return switch (move.verb) {
            case HOP -> true;
            case COUNT ->
                size > 1
                        || moves.isEmpty()
                        || (!lastIs(Verb.Kind.PICK) && last().verb != Verb.NEXT && last().verb != Verb.PREVIOUS);
            // Of one row, it takes the number out of a cell that has more.
            case SUM -> size > 1 || !move.measure().isPlain();
            default -> size > 1;
        };
    }

    private boolean isOfEntities() {
        return menu.grid.stored().cells().areEntities();
    }

    /** The words of the first whole value of a field that the question spells out and it has not filtered by. A field's values are exact, so that is no chance. */
    private long pending() {
        return waiting().stream()
                .filter(anchor -> anchor.kind() == Anchor.Kind.WHOLE
                        && anchor.column() > 0
                        && (anchor.words() & menu.phrase.content() & ~menu.named() & ~menu.topical()) != 0)
                .mapToLong(Anchor::words)
                .findFirst()
                .orElse(0);
    }

    /** Whether it lists or counts entities by values that the question spells out, and leaves none of its words over. */
    public boolean isSpelledOut() {
        Decomposition question = Decomposition.of(menu.phrase.text());
        boolean endsSo = last().verb == Verb.COUNT
                ? menu.asksForNumber
                : last().verb == Verb.HOP && last().column() == 0 && question.amount() == Amount.LIST;
        // Its first word may be "list" or "count".
        long left = (menu.phrase.content()
                        | menu.phrase.where(word ->
                                NARROWS.matcher(menu.phrase.spoken().get(word)).matches()))
                & ~explained()
                & ~menu.topical()
                & ~1L;
        return isOfEntities()
                && endsSo
                && question.aim() == Aim.WHAT
                && menu.topical() != 0
                && (left
                                & ~menu.phrase.where(
                                        word -> menu.phrase.spoken().get(word).equals("many")))
                        == 0
                && before().moves.stream()
                        .allMatch(move -> move.verb == Verb.IS
                                && move.anchors.get(0).kind() == Anchor.Kind.WHOLE
                                && !move.measure().isUsable());
    }

    /** Null if the move is not allowed, changes nothing, or leaves no rows where none could be meant. */
    public @Nullable Plan after(Move move) {
        BitSet reached = reach(move);
        if (reached == null) {
            return null;
        }
        Move[] longer = moves.toArray(new Move[moves.size() + 1]);
        longer[moves.size()] = move;
        return new Plan(menu, this, List.of(longer), reached, pathAfter(move), used | move.words);
    }

    long pathAfter(Move move) {
        return path << PATH_BITS | (move.number + 1);
    }

    /** The plan of a {@link #path} that was taken from this one's menu before. */
    public Plan follow(long taken) {
        return taken == 0
                ? this
                : requireNonNull(follow(taken >>> PATH_BITS).after(menu.moves.get((int) (taken & 0xFFFF) - 1)));
    }

    private @Nullable BitSet reach(Move move) {
        if (!allows(move)) {
            return null;
        }
        if (move.verb.kind == Verb.Kind.END) {
            return rows;
        }
        BitSet reached = move.apply(rows, menu.grid);
        boolean mayBeEmpty = move.verb.kind == Verb.Kind.FILTER
                && moves.size() < 2
                && size > 1
                && !move.isGuess()
                && move.anchors.get(0).strength() >= 0.6;
        return reached.equals(rows) || (reached.isEmpty() && !mayBeEmpty) ? null : reached;
    }

    /** For each move of the menu, a number for what kind it is, how much it would give, and whether its column was used. */
    byte[] outcomes() {
        byte[] known = outcomes;
        if (known == null) {
            known = new byte[menu.moves.size()];
            for (Move move : menu.moves) {
                BitSet reached = reach(move);
                int amount = reached == null ? -1 : amount(move, reached);
                known[move.number] =
                        (byte) (amount < 0 ? BARRED : (family(move.verb) * SIZES + amount) * REUSES + reuse(move));
            }
            outcomes = known;
        }
        return known;
    }

    private static int family(Verb verb) {
        return switch (verb) {
            case IS, EITHER -> 0;
            case HOP -> 1;
            case MODE, RAREST -> 2;
            case FIRST, LAST -> 3;
            default -> 4 + verb.kind.ordinal();
        };
    }

    /** -1 for an ending that gives nothing. */
    private int amount(Move move, BitSet reached) {
        if (move.verb.kind != Verb.Kind.END) {
            int count = reached.cardinality();
            return count < 3 ? count : 2 * count > menu.grid.body().length() ? 4 : 3;
        }
        if (!move.givesCells()) {
            double amount = move.amount(reached);
            return !Double.isFinite(amount) ? -1 : amount == 0 ? 0 : amount == 1 ? 1 : amount == size ? 2 : 3;
        }
        int count = move.answers(reached, 4).size();
        boolean echoes = count == 1
                && menu.anchors.stream()
                        .anyMatch(anchor -> anchor.column() == move.column()
                                && anchor.strength() > 0.5
                                && anchor.rows().intersects(reached));
        return count == 0 ? -1 : echoes && move.verb == Verb.HOP ? 0 : count;
    }

    private int reuse(Move move) {
        for (Move earlier : moves) {
            if (move.column() >= 0
                    && (earlier.group == null ? earlier.column() : earlier.group.index()) == move.column()) {
                return earlier.verb.kind == Verb.Kind.FILTER || earlier.group != null ? 1 : 2;
            }
        }
        return 0;
    }

    /** The words of its anchors and of its columns' names. */
    public long explained() {
        long explained = used;
        for (Move move : moves) {
            explained |= menu.named(move.column()) | (move.group == null ? 0 : menu.named(move.group.index()));
        }
        return explained;
    }

    /** The anchors that it has not used, and that would still leave some of its rows out. */
    List<Anchor> waiting() {
        return menu.anchors.stream()
                .filter(anchor -> anchor.kind() != Anchor.Kind.GUESS && (anchor.words() & used) == 0)
                .filter(anchor -> !Grid.without(rows, anchor.rows()).isEmpty())
                .toList();
    }

    /** The words that are in the table, and that it has not accounted for. */
    long open() {
        long waiting = waiting().stream().mapToLong(Anchor::words).reduce(0, (some, more) -> some | more);
        return (waiting | menu.named()) & menu.phrase.content() & ~explained();
    }

    float[] traits() {
        List<Anchor> waiting = waiting();
        return new FeatureRow(TRAITS)
                .addOneOf(size, 5)
                .add(Math.min(6, Math.log1p(size)) / 3)
                .addOneOf(moves.size(), DEEPEST + 1)
                .addOneOf(moves.isEmpty() ? 3 : last().verb.kind.ordinal(), 4)
                .add(waiting.stream().mapToDouble(Anchor::strength).max().orElse(0))
                .add(waiting.stream().anyMatch(anchor -> anchor.kind() == Anchor.Kind.WHOLE))
                .add(waiting.stream().anyMatch(anchor -> anchor.kind() == Anchor.Kind.AMOUNT && anchor.verbatim()))
                .add(waiting.stream()
                        .anyMatch(anchor ->
                                anchor.strength() > 0.5 && anchor.rows().intersects(rows)))
                .add(waiting.stream().anyMatch(anchor -> anchor.last() > anchor.first()))
                .add((waiting.stream().mapToLong(Anchor::words).reduce(0, (some, more) -> some | more) & ~menu.named())
                        != 0)
                .addOneOf(Long.bitCount(menu.named() & menu.phrase.content() & ~explained()), 4)
                .toArray();
    }

    /** Of a finished one, up to a limit. */
    List<String> answers(int limit) {
        return last().answers(rows, limit);
    }

    /** Whether it is about entities, and filters by no date of a field that the question names. A date in the question then says as of when. */
    public boolean leavesDateToRecords() {
        return isOfEntities()
                && moves.stream()
                        .noneMatch(move -> !move.anchors.isEmpty()
                                && move.measure().column().measure().isDate()
                                && (menu.named(move.column()) & menu.phrase.content()) != 0);
    }

    public Program program() {
        List<Step> steps =
                new ArrayList<>(List.of(new Step.Table(menu.grid.stored().name().toString())));
        moves.forEach(move -> move.write(steps));
        return new Program(steps);
    }

    private boolean lastIs(Verb.Kind kind) {
        return !moves.isEmpty() && last().verb.kind == kind;
    }
}
