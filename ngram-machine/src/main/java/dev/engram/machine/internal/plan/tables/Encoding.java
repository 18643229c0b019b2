package dev.engram.machine.internal.plan.tables;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import dev.engram.index.Symbol;
import dev.engram.machine.internal.layers.Lengths;
import dev.engram.machine.internal.layers.Lstm;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The first half of the policy's network: from some questions and their tables, a vector for each word and each move. */
@SuppressWarnings("EnumOrdinal") // Networks know verbs and kinds by their places.
final class Encoding {
    static final int WIDTH = 96;
    static final int KEY = 128;

    /** Besides each verb, so many further heads attend to the question, such as for the word that names the answer. */
    private static final int ROLES = 4;

    private static final int HEADS = Verb.COUNT_OF_ALL + ROLES;

    final Lengths lengths;
    final int mostMoves;

    /** [questions, longest, WIDTH]. The whole question stands after its words. */
    final NDArray states;

    /** [questions, 1, WIDTH] */
    final NDArray summary;

    /** [questions, mostMoves, KEY] */
    final NDArray moves;

    private final Pass pass;
    private final Vocabulary vocabulary;
    private final List<Menu> menus;
    private final Noise noise;
    private final Lengths widths;

    /** [questions, longest, HEADS] */
    private final NDArray attention;

    /** [questions, longest, most columns] */
    private final NDArray focus;

    Encoding(Pass pass, Vocabulary vocabulary, List<Menu> menus, Noise noise) {
        this.pass = pass;
        this.vocabulary = vocabulary;
        this.menus = menus;
        this.noise = noise;
        this.lengths = new Lengths(menus.stream().map(menu -> menu.cues.words).toList());
        this.widths = new Lengths(menus.stream().map(menu -> menu.cues.columns).toList());
        this.mostMoves =
                menus.stream().mapToInt(menu -> menu.moves.size()).max().orElseThrow();
        NDArray words = words();
        NDArray mask = pass.matrix(
                        IntStream.range(0, menus.size()).mapToObj(lengths::mask).toList(), lengths.longest())
                .expandDims(2);
        this.states = lengths.padded(pass, words);
        this.attention = pass.linear("attention", states, HEADS, 0.5).add(mask).softmax(1);
        NDArray heads = attention.swapAxes(1, 2).matMul(states).reshape(-1, WIDTH);
        NDArray pairs = pairs();
        this.focus = pass.linear("focus", pairs, 1, 0.3)
                .squeeze(3)
                .add(pairs.matMul(pass.floats(Cues.FIRST_FOCUS, Cues.OF_PAIR)))
                .add(mask)
                .softmax(1);
        NDArray whole = pass.rows(words, questions().map(i -> lengths.starts()[(int) i + 1] - 1));
        NDArray gist = pass.rows(heads, questions().map(i -> i * HEADS + HEADS - 1));
        this.summary = pass.linear(
                        "summary", NDArrays.concat(new NDList(whole, gist, states.max(new int[] {1})), 1), WIDTH, 0.5)
                .expandDims(1);
        this.moves = moves(words, heads, columns(pairs, heads));
    }

    /** Copies out where a verb and a column look in a question. */
    Gaze gaze() {
        return new Gaze(attention.toFloatArray(), focus.toFloatArray());
    }

    final class Gaze {
        private final float[] ofVerbs;
        private final float[] ofColumns;

        private Gaze(float[] ofVerbs, float[] ofColumns) {
            this.ofVerbs = ofVerbs;
            this.ofColumns = ofColumns;
        }

        float[] of(int question, Verb verb) {
            return column(ofVerbs, question, HEADS, verb.ordinal());
        }

        float[] of(int question, int column) {
            return column(ofColumns, question, widths.longest(), column);
        }

        private float[] column(float[] all, int question, int width, int column) {
            float[] shares = new float[lengths.length(question) - 1];
            for (int word = 0; word < shares.length; word++) {
                shares[word] = all[(question * lengths.longest() + word) * width + column];
            }
            return shares;
        }
    }

    /** [words, WIDTH] */
    private NDArray words() {
        IntStream ids = menus.stream()
                .flatMapToInt(menu -> IntStream.concat(
                        menu.phrase.spoken().stream().mapToInt(word -> noise.id(vocabulary, word)),
                        IntStream.of(Vocabulary.EDGE)));
        NDArray input = noise.project(pass, "sense", all(menu -> menu.phrase.vectors()), WIDTH)
                .add(pass.embed("words", vocabulary, ids, WIDTH))
                .add(pass.linear("marks", pass.matrix(all(menu -> menu.cues.words), Cues.OF_WORD), WIDTH));
        NDArray read = Lstm.readBothWays(pass, "question", noise.thin(pass, input), lengths, WIDTH / 2);
        return noise.thin(pass, pass.normalize(input.add(read.add(read))));
    }

    /** [questions, longest, most columns, OF_PAIR] */
    private NDArray pairs() {
        int row = widths.longest() * Cues.OF_PAIR;
        float[] pairs = new float[menus.size() * lengths.longest() * row];
        for (int i = 0; i < menus.size(); i++) {
            for (int word = 0; word < lengths.length(i); word++) {
                float[] own = menus.get(i).cues.pairs.get(word);
                System.arraycopy(own, 0, pairs, (i * lengths.longest() + word) * row, own.length);
            }
        }
        return pass.floats(pairs, menus.size(), lengths.longest(), widths.longest(), Cues.OF_PAIR);
    }

    /** [columns, KEY]: what each means, how the question speaks of it, and how like it the heads' words are. */
    private NDArray columns(NDArray pairs, NDArray heads) {
        int count = menus.size();
        NDArray around = focus.swapAxes(1, 2).matMul(states).reshape(-1, WIDTH);
        NDArray aligned = attention
                .split(new long[] {Verb.COUNT_OF_ALL}, 2)
                .get(1)
                .swapAxes(1, 2)
                .matMul(pairs.reshape(count, lengths.longest(), -1))
                .reshape(count, ROLES, widths.longest(), Cues.OF_PAIR)
                .swapAxes(1, 2)
                .reshape(-1, (long) ROLES * Cues.OF_PAIR)
                .concat(pairs.max(new int[] {1}).reshape(-1, Cues.OF_PAIR), 1)
                .mul(pass.number(4));
        List<Heading> headings = all(menu -> menu.profile.headings);
        IntStream ids = headings.stream()
                .mapToInt(heading -> noise.id(
                        vocabulary, heading.words.isEmpty() ? "" : heading.words.get(heading.words.size() - 1)));
        NDArray meaning = noise.project(
                        pass,
                        "meaning",
                        headings.stream().map(heading -> heading.meaning).toList(),
                        WIDTH)
                .add(pass.embed("words", vocabulary, ids, WIDTH));
        NDArray learned = NDArrays.concat(
                new NDList(
                        pass.rows(around, eachColumn((question, column) -> question * widths.longest() + column)),
                        meaning,
                        meaning.mul(pass.rows(
                                heads, eachColumn((question, column) -> question * HEADS + Verb.COUNT_OF_ALL))),
                        meaning.mul(pass.rows(
                                heads, eachColumn((question, column) -> question * HEADS + Verb.COUNT_OF_ALL + 1)))),
                1);
        NDArray given = pass.matrix(all(menu -> menu.cues.columns), Cues.OF_COLUMN)
                .mul(pass.number(2))
                .concat(pass.rows(aligned, eachColumn((question, column) -> question * widths.longest() + column)), 1);
        NDArray hidden = pass.linear("column.learned", noise.thin(pass, learned), KEY, 0.7)
                .add(pass.linear("column.given", given, KEY));
        return pass.linear("column", Activation.relu(hidden), KEY);
    }

    private NDArray moves(NDArray words, NDArray heads, NDArray columns) {
        long[] verbs = new long[menus.size() * mostMoves];
        long[] ofHeads = new long[verbs.length];
        long[] ofColumns = new long[verbs.length];
        long[] ofSpans = new long[verbs.length];
        float[] cues = new float[verbs.length * Cues.OF_MOVE];
        Map<Span, Integer> spans = new LinkedHashMap<>();
        spans.put(new Span(0, 0, ""), 1);
        for (int i = 0; i < menus.size(); i++) {
            for (Move move : menus.get(i).moves) {
                int at = i * mostMoves + move.number;
                verbs[at] = move.verb.ordinal();
                ofHeads[at] = (long) i * HEADS + move.verb.ordinal();
                ofColumns[at] = move.column() < 0 ? 0 : 1L + widths.starts()[i] + move.column();
                ofSpans[at] = move.anchors.isEmpty()
                        ? 0
                        : spans.computeIfAbsent(span(move, lengths.starts()[i]), span -> spans.size() + 1);
                System.arraycopy(menus.get(i).cues.moves.get(move.number), 0, cues, at * Cues.OF_MOVE, Cues.OF_MOVE);
            }
        }
        NDArray none = pass.floats(new float[KEY], 1, KEY);
        NDArray anchors = pass.linear(
                "span",
                NDArrays.concat(
                        new NDList(
                                pass.rows(words, spans.keySet().stream().mapToLong(Span::first)),
                                pass.rows(words, spans.keySet().stream().mapToLong(Span::last)),
                                pass.embed(
                                        "words",
                                        vocabulary,
                                        spans.keySet().stream().mapToInt(span -> vocabulary.id(span.label)),
                                        WIDTH)),
                        1),
                KEY,
                0.7);
        NDArray everyHead = pass.indices(LongStream.range(0, HEADS).toArray(), HEADS);
        NDArray byVerb = pass.linear("verb", heads, KEY, 0.5)
                .reshape(-1, HEADS, KEY)
                .add(pass.embed("verbs", everyHead, HEADS, KEY, 0.7))
                .reshape(-1, KEY);
        NDArray gates = pass.embed("gates", everyHead, HEADS, KEY, 0.5).add(pass.number(0.7));
        return Activation.relu(pass.rows(byVerb, LongStream.of(ofHeads))
                        .add(pass.rows(none.concat(columns), LongStream.of(ofColumns))
                                .mul(pass.rows(gates, LongStream.of(verbs))))
                        .add(pass.rows(none.concat(anchors), LongStream.of(ofSpans)))
                        .add(pass.linear("cues", pass.floats(cues, verbs.length, Cues.OF_MOVE), KEY, 1.5)))
                .reshape(menus.size(), mostMoves, KEY);
    }

    /** The rows of the words at the ends of a move's anchors, and the label that it guesses at, if it does. */
    private record Span(int first, int last, String label) {}

    private static Span span(Move move, int start) {
        Anchor first = move.anchors.get(0);
        return new Span(
                start + first.first(),
                start + move.anchors.get(move.anchors.size() - 1).last(),
                move.isGuess() ? Symbol.of(first.literal()).key() : "");
    }

    private <T> List<T> all(Function<Menu, List<T>> ofMenu) {
        return menus.stream().flatMap(menu -> ofMenu.apply(menu).stream()).toList();
    }

    private LongStream questions() {
        return LongStream.range(0, menus.size());
    }

    private LongStream eachColumn(LongBinaryOperator row) {
        return questions()
                .flatMap(i -> LongStream.range(0, widths.length((int) i)).map(column -> row.applyAsLong(i, column)));
    }
}
