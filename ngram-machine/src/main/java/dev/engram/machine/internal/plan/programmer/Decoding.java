package dev.engram.machine.internal.plan.programmer;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Lengths;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.TextStates;
import dev.engram.machine.internal.layers.Windows;
import dev.engram.machine.internal.model.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The programmer's network, on some questions, within one pass. It scores the next token of several programs at a time.
 *
 * <p>Every vector that a later token may need is a row of one growing table: the operations' and the links' keys, the
 * decoder's states, and the memory's keys. A name's key is the question's state at its blank, and a result's key is the
 * decoder's state once it has read that step.
 */
public final class Decoding {
    private static final int WIDTH = 64;

    /** The first rows of the table: one for each operation, then these. There is room for more operations. */
    private static final int STOP = 29;

    private static final int START = 30;
    private static final int NOTHING = 31;
    private static final int FIXED_ROWS = 32;

    private final Pass pass;
    private final Lexicon lexicon;
    private final List<Phrasing> questions;
    private final Noise noise;
    private final Lengths lengths;

    /** [questions, longest × WIDTH] */
    private final NDArray states;

    private final int firstWord;
    private final int firstSummary;
    private NDArray table;

    /** A token's key is the sum of two rows. */
    private record Key(int one, int other) {}

    /** Where one program stands: the rows of its state, of the token just written, and of its memory's slots. */
    public static final class Cursor {
        private final int question;
        private final int state;
        private final Key last;
        private final List<Integer> memory;

        private Cursor(int question, int state, Key last, List<Integer> memory) {
            this.question = question;
            this.state = state;
            this.last = last;
            this.memory = memory;
        }
    }

    /**
     * The next token of some programs.
     *
     * @param logits [programs, most options]; a program with fewer has {@link TextStates#NEVER} for the rest
     * @param attention [programs, 1, the longest question's words]
     * @param after for each program and option, where the program then stands
     */
    public record Scores(NDArray logits, NDArray attention, List<List<Cursor>> after) {}

    public Decoding(Pass pass, Lexicon lexicon, List<Phrasing> questions, Noise noise) {
        this.pass = pass;
        this.lexicon = lexicon;
        this.questions = questions;
        this.noise = noise;
        this.lengths = new Lengths(questions.stream().map(Phrasing::words).toList());
        NDArray words =
                Windows.read(pass, "question", lexicon.words(pass, questions, WIDTH, noise), lengths.starts(), 1, 2, 4);
        NDArray padded = lengths.padded(pass, words);
        this.states = padded.reshape(questions.size(), -1);
        long[] fixed = LongStream.range(0, FIXED_ROWS).toArray();
        this.table = pass.embed("operations", pass.indices(fixed, FIXED_ROWS), FIXED_ROWS, WIDTH, 0.5);
        this.firstWord = append(pass.linear("names", words, WIDTH, 0.5));
        this.firstSummary = append(pass.linear("summary", pass.normalize(padded.max(new int[] {1})), WIDTH)
                .tanh());
    }

    public Cursor start(int question) {
        List<String> words = questions.get(question).words();
        List<Integer> names = IntStream.range(0, words.size())
                .filter(i -> words.get(i).equals(Wording.BLANK))
                .mapToObj(i -> firstWord + lengths.starts()[question] + i)
                .toList();
        return new Cursor(question, firstSummary + question, new Key(START, NOTHING), names);
    }

    /** Each program has at least one option. */
    public Scores next(List<Cursor> cursors, List<List<Token>> options) {
        int count = cursors.size();
        NDArray read = advance(cursors);
        NDArray words =
                pass.rows(states, indices(cursors, cursor -> cursor.question)).reshape(count, lengths.longest(), WIDTH);
        NDArray attention = attend(cursors, read, words);
        NDArray context = attention.matMul(words).squeeze(1);
        NDArray state =
                read.add(pass.linear("context", read.concat(context, 1), WIDTH).tanh());
        int firstRead = append(read.concat(state));
        Map<Token.Cross, Integer> links = linkRows(options);

        List<List<Cursor>> after = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Cursor cursor = cursors.get(i);
            List<Integer> memory = new ArrayList<>(cursor.memory);
            Token any = options.get(i).get(0);
            if (cursor.last.one() != START && (any instanceof Token.Call || any instanceof Token.Stop)) {
                memory.add(firstRead + i);
            }
            int row = firstRead + count + i;
            after.add(options.get(i).stream()
                    .map(token -> new Cursor(cursor.question, row, key(token, memory, links), memory))
                    .toList());
        }
        NDArray logits = match(after, pass.linear("query", state, WIDTH, 0.15));
        return new Scores(
                links.isEmpty() || !lexicon.repertoire().pretrained()
                        ? logits
                        : logits.add(affinities(cursors, options, attention, (int) logits.size(1))),
                attention,
                after);
    }

    /** [programs, WIDTH]: a gated recurrent unit reads each program's last token. */
    private NDArray advance(List<Cursor> cursors) {
        NDArray state = pass.rows(table, indices(cursors, cursor -> cursor.state));
        NDArray token = pass.rows(table, indices(cursors, cursor -> cursor.last.one()))
                .add(pass.rows(table, indices(cursors, cursor -> cursor.last.other())));
        NDList gates = Activation.sigmoid(pass.linear("gates", token.concat(state, 1), 2 * WIDTH))
                .split(2, 1);
        NDArray proposed = pass.linear("proposal", token.concat(state.mul(gates.get(0)), 1), WIDTH)
                .tanh();
        return state.add(proposed.sub(state).mul(gates.get(1)));
    }

    /** [programs, 1, longest] */
    private NDArray attend(List<Cursor> cursors, NDArray state, NDArray words) {
        NDArray mask = pass.matrix(
                cursors.stream().map(cursor -> lengths.mask(cursor.question)).toList(), lengths.longest());
        return words.matMul(pass.linear("attention", state, WIDTH, 0.2).expandDims(2))
                .squeeze(2)
                .add(mask)
                .softmax(1)
                .expandDims(1);
    }

    private Map<Token.Cross, Integer> linkRows(List<List<Token>> options) {
        List<Token.Cross> crossings = options.stream()
                .flatMap(List::stream)
                .filter(Token.Cross.class::isInstance)
                .map(Token.Cross.class::cast)
                .distinct()
                .toList();
        Map<Token.Cross, Integer> rows = new HashMap<>();
        if (!crossings.isEmpty()) {
            int first = append(lexicon.links(pass, crossings, WIDTH, noise));
            crossings.forEach(cross -> rows.put(cross, first + rows.size()));
        }
        return rows;
    }

    private static Key key(Token token, List<Integer> memory, Map<Token.Cross, Integer> links) {
        if (token instanceof Token.Call call) {
            return new Key(call.operation().number, memory.get(call.slot()));
        } else if (token instanceof Token.Other other) {
            return new Key(memory.get(other.slot()), NOTHING);
        }
        return new Key(token instanceof Token.Cross cross ? Objects.requireNonNull(links.get(cross)) : STOP, NOTHING);
    }

    /** [programs, most options]: each option's key times its program's query. */
    private NDArray match(List<List<Cursor>> options, NDArray queries) {
        int most = options.stream().mapToInt(List::size).max().orElseThrow();
        long[] rows = new long[options.size() * most * 2];
        float[] padding = new float[options.size() * most];
        for (int i = 0; i < padding.length; i++) {
            List<Cursor> own = options.get(i / most);
            if (i % most < own.size()) {
                rows[2 * i] = own.get(i % most).last.one();
                rows[2 * i + 1] = own.get(i % most).last.other();
            } else {
                padding[i] = TextStates.NEVER;
            }
        }
        return pass.rows(table, pass.indices(rows, options.size(), 2L * most))
                .matMul(queries.expandDims(2))
                .reshape(options.size(), most, 2)
                .sum(new int[] {2})
                .add(pass.floats(padding, options.size(), most));
    }

    /** [programs, most options]: how like each link is to the words that are attended to, and to the whole question. */
    private NDArray affinities(List<Cursor> cursors, List<List<Token>> options, NDArray attention, int most) {
        int count = cursors.size();
        int each = Phrasing.LIKENESSES;
        float[] byWord = new float[count * lengths.longest() * most * each];
        float[] overall = new float[count * most * Phrasing.OVERALL];
        float[] isLink = new float[count * most];
        for (int i = 0; i < count; i++) {
            int question = cursors.get(i).question;
            for (int option = 0; option < options.get(i).size(); option++) {
                if (options.get(i).get(option) instanceof Token.Cross cross) {
                    float[] likeness = questions.get(question).likeness(cross);
                    isLink[i * most + option] = 1;
                    System.arraycopy(likeness, 0, overall, (i * most + option) * Phrasing.OVERALL, Phrasing.OVERALL);
                    for (int word = 0; word < lengths.length(question); word++) {
                        int to = ((i * lengths.longest() + word) * most + option) * each;
                        System.arraycopy(likeness, Phrasing.OVERALL + word * each, byWord, to, each);
                    }
                }
            }
        }
        NDArray features = attention
                .matMul(pass.floats(byWord, count, lengths.longest(), (long) most * each))
                .reshape(count, most, each)
                .concat(pass.floats(overall, count, most, Phrasing.OVERALL), 2);
        return pass.linear("affinity", Activation.relu(pass.linear("likeness", features, 24)), 1, 0.3)
                .squeeze(2)
                .mul(pass.floats(isLink, count, most));
    }

    /** Returns the first of the new rows. */
    private int append(NDArray rows) {
        int first = (int) table.size(0);
        table = table.concat(rows);
        return first;
    }

    private NDArray indices(List<Cursor> cursors, ToLongFunction<Cursor> row) {
        return pass.indices(cursors.stream().mapToLong(row).toArray(), cursors.size());
    }
}
