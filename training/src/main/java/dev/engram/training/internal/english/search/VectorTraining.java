package dev.engram.training.internal.english.search;

import ai.djl.ndarray.NDArray;
import dev.engram.ingest.internal.text.SentenceSplitter;
import dev.engram.ingest.internal.text.Span;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.networks.Embedder;
import dev.engram.machine.internal.networks.MiniLm;
import dev.engram.machine.internal.networks.PieceTokenizer;
import dev.engram.machine.internal.search.PassageNetwork;
import dev.engram.training.internal.descent.Deck;
import dev.engram.training.internal.descent.PackedTexts;
import dev.engram.training.internal.descent.Transformer;
import dev.engram.training.internal.english.corpora.PublicProse;
import dev.engram.training.internal.english.corpora.Qamr;
import dev.engram.training.internal.english.everyday.Everyday;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Teaches the {@link PassageNetwork} for short passages to give the vectors that the whole of MiniLM gives, for each text and for each of its pieces. */
public final class VectorTraining {
    public static final Transformer TRANSFORMER = new Transformer(PassageNetwork.LAYERS, MiniLm.INNER / 2);

    /** In pieces. */
    private static final int BATCH = 1000;

    /** Beside a text's vector, the mean over its pieces counts so much. They teach much sooner than it would alone. */
    private static final double OF_PIECES = 0.3;

    /** The vocabulary's pieces before the first are marks and letters. */
    private static final int FIRST_WORD = 2000;

    private static final int WORDS = 27_600;

    private record Batch(List<Pieces> texts, List<float[]> taught) {}

    private final Random random;
    private final Everyday everyday;
    private final Deck<PublicProse.Paragraph> pages;
    private final List<PublicProse.Paragraph> turns;

    /** MiniLM reads the next batch while this one is learned from. */
    private CompletableFuture<Batch> next;

    public VectorTraining(Path data, long seed) throws IOException {
        this.random = new Random(seed);
        this.everyday = new Everyday(seed, Qamr.phrases(Qamr.read(data)));
        this.pages = new Deck<>(PublicProse.pages(data), random);
        this.turns = PublicProse.turns(data);
        this.next = CompletableFuture.supplyAsync(this::batch);
    }

    /** The last map starts as one that changes nothing. */
    public static Weights start(long seed) {
        Weights weights = TRANSFORMER.start(seed);
        float[] identity = new float[MiniLm.WIDTH * MiniLm.WIDTH];
        for (int i = 0; i < MiniLm.WIDTH; i++) {
            identity[i * MiniLm.WIDTH + i] = 1;
        }
        weights.put(PassageNetwork.OUTPUT + ".weight", identity, MiniLm.WIDTH, MiniLm.WIDTH);
        return weights;
    }

    /** The loss on one new batch. */
    public NDArray loss(Pass pass) {
        Batch batch = next.join();
        next = CompletableFuture.supplyAsync(this::batch);
        int rows = batch.taught().stream()
                .mapToInt(states -> states.length / MiniLm.WIDTH)
                .sum();
        FloatBuffer states = FloatBuffer.allocate(rows * MiniLm.WIDTH);
        float[] members = new float[batch.texts().size() * rows];
        for (int text = 0; text < batch.texts().size(); text++) {
            int first = text * rows + states.position() / MiniLm.WIDTH;
            states.put(batch.taught().get(text));
            Arrays.fill(members, first, first + batch.taught().get(text).length / MiniLm.WIDTH, 1);
        }
        NDArray taught = pass.floats(states.array(), rows, MiniLm.WIDTH);
        NDArray own = pass.linear(
                PassageNetwork.OUTPUT, TRANSFORMER.read(pass, new PackedTexts(batch.texts())), MiniLm.WIDTH);
        NDArray sums = pass.floats(members, batch.texts().size(), rows);
        return distance(pass, sums.matMul(own), sums.matMul(taught))
                .add(distance(pass, own, taught).mul(pass.number(OF_PIECES)));
    }

    /** The mean of 1 − the cosine of each two rows. */
    private static NDArray distance(Pass pass, NDArray own, NDArray taught) {
        int[] across = {1};
        NDArray lengths =
                own.square().sum(across).mul(taught.square().sum(across)).sqrt();
        return pass.number(1).sub(own.mul(taught).sum(across).div(lengths).mean());
    }

    private Batch batch() {
        List<Pieces> texts = new ArrayList<>();
        for (int pieces = 0;
                pieces < BATCH;
                pieces += texts.get(texts.size() - 1).size()) {
            texts.add(new Pieces(text()));
        }
        texts.sort(Comparator.comparingInt(Pieces::size));
        return new Batch(
                texts, texts.stream().map(text -> Embedder.states(text.ids())).toList());
    }

    private String text() {
        double kind = random.nextDouble();
        if (kind < 0.4) {
            PublicProse.Paragraph page = pages.deal();
            List<Span> sentences = SentenceSplitter.split(page.text());
            String text = sentences.stream()
                    .skip(random.nextInt(Math.max(1, sentences.size())))
                    .limit(random.nextInt(5) == 0 ? 5 : 1)
                    .map(Span::wording)
                    .collect(Collectors.joining(" "));
            return Embedder.describe(random.nextBoolean() ? page.title() : null, List.of(), null, text);
        }
        if (kind < 0.6) {
            int first = random.nextInt(turns.size());
            String text = turns.stream()
                    .skip(first)
                    .limit(1 + random.nextInt(3))
                    .map(PublicProse.Paragraph::text)
                    .collect(Collectors.joining(" "));
            return Embedder.describe(
                    null,
                    List.of(),
                    random.nextBoolean() ? turns.get(first).speaker() : everyday.expand("@person"),
                    text);
        }
        if (kind < 0.85) {
            Everyday.Statement said = everyday.statement(everyday.scene(), "state", "change", "end", "other", "past");
            return said == null
                    ? text()
                    : Embedder.describe(
                            said.setting().title(),
                            List.of(),
                            said.setting().speaker(),
                            said.marked().text());
        }
        // So that it meets every word, and not only those of these few subjects.
        return random.ints(2 + random.nextInt(16), FIRST_WORD, FIRST_WORD + WORDS)
                .mapToObj(PieceTokenizer::spell)
                .collect(Collectors.joining(" "))
                .replace(" ##", "");
    }
}
