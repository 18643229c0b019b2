package dev.engram.machine.internal.encode.domain;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.TextStates;
import dev.engram.machine.internal.model.Span;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * The encoder's network. P(subject, relation, object) = σ(objects[object, relation]) × P(subject | object). Each
 * relation has a sigmoid of its own, since one span can be the object of several. The subject is one choice among the
 * {@link Referent}s and the sentence's spans. Chosen from a line's edge, it is the topic that the line leaves behind.
 */
public final class FactNetwork {
    /** The width of the vectors by which an object points at its subject. */
    static final int POINTER = 16;

    /** Subjects further from their object than this count as equally far. */
    static final int FAR = 12;

    /** Nearly every span is no object. */
    private static final float FIRST_BIAS = -5;

    private final Pass pass;
    private final Block block;
    private final int longest;
    private final NDArray objects; // [rows, longest, channels]
    private final NDArray names; // [rows, longest]
    private final NDArray referents; // [rows, Referent.COUNT]
    private final NDArray queries; // [rows, POINTER]
    private final NDArray keys; // [rows, POINTER]
    private final NDArray distances; // [2 FAR + 1, 1]

    /**
     * A subject whose probability is asked for.
     *
     * @param from the object's first token, or {@link Block#EDGE} for the line's topic
     */
    public record Pointer(int line, int from, Subject subject) {}

    public FactNetwork(Pass pass, EncoderShape shape, Block block, Dropout dropout) {
        this.pass = pass;
        this.block = block;
        this.longest = shape.longest();
        int channels = shape.channels();
        TokenStates tokens = new TokenStates(pass, shape.words(), block, true, dropout);
        NDArray states = tokens.convolve(1)
                .convolvePlainWords()
                .convolve(2)
                .convolve(4)
                .convolve(8)
                .convolve(3)
                .finish();
        // What any symbol looks like is learned once, for all relations and for subjects.
        NDArray terms = pass.linear("terms", states, 3 * (channels + 1), 0.3)
                .reshape(-1, 3, channels + 1)
                .add(pass.linear("common", states, 3, 0.3).expandDims(2));
        NDList spans = SpanScores.of(pass, block, terms, longest).split(new long[] {channels}, 2);
        this.objects = spans.get(0).add(tokens.votes(channels).add(FIRST_BIAS).expandDims(1));
        this.names = spans.get(1).squeeze(2).add(FIRST_BIAS);
        this.referents = pass.linear("referents", states, Referent.COUNT, 0.3);
        this.queries = pass.linear("queries", states, POINTER, 0.3);
        this.keys = pass.linear("keys", states, POINTER, 0.3);
        int count = 2 * FAR + 1;
        this.distances =
                pass.embed("distances", pass.indices(LongStream.range(0, count).toArray(), count), count, 1, 0);
    }

    /** Logits: [rows, longest, channels]. */
    public NDArray objects() {
        return objects;
    }

    /** The subjects' scores, copied out of the engine. */
    public Subjects subjects() {
        return new Subjects(
                block,
                longest,
                names.toFloatArray(),
                referents.toFloatArray(),
                queries.toFloatArray(),
                keys.toFloatArray(),
                distances.toFloatArray());
    }

    /** What {@link Subjects} computes, with a gradient. Returns log P(subject | from): [pointers]. */
    public NDArray logSubjects(List<Pointer> pointers) {
        int count = pointers.size();
        int tokens = pointers.stream()
                .mapToInt(pointer -> block.lines().get(pointer.line()).size())
                .max()
                .orElseThrow();
        long[] from = new long[count];
        long[] starts = new long[count * tokens];
        long[] apart = new long[count * tokens];
        for (int i = 0; i < count; i++) {
            Pointer pointer = pointers.get(i);
            from[i] = block.row(pointer.line(), pointer.from());
            for (int token = 0; token < tokens; token++) {
                starts[i * tokens + token] = block.row(pointer.line(), token);
                apart[i * tokens + token] = Subjects.distance(pointer.from(), token);
            }
        }
        NDArray fromRows = pass.indices(from, count);
        NDArray startRows = pass.indices(starts, count, tokens);
        NDArray pull = pass.rows(keys, startRows) // [pointers, tokens, 1]
                .matMul(pass.rows(queries, fromRows).expandDims(2))
                .add(pass.rows(distances, pass.indices(apart, count, tokens)));
        NDArray logits = pass.rows(referents, fromRows) // [pointers, Referent.COUNT + tokens × longest]
                .concat(pass.rows(names, startRows).add(pull).reshape(count, -1), 1);
        int choices = Referent.COUNT + tokens * longest;
        float[] offered = new float[count * choices];
        float[] right = new float[count * choices];
        Arrays.fill(offered, TextStates.NEVER);
        Arrays.fill(right, TextStates.NEVER);
        for (int i = 0; i < count; i++) {
            mask(pointers.get(i), i * choices, offered, right);
        }
        return LogSums.of(logits.add(pass.floats(right, count, choices)))
                .sub(LogSums.of(logits.add(pass.floats(offered, count, choices))));
    }

    private void mask(Pointer pointer, int at, float[] offered, float[] right) {
        Line line = block.lines().get(pointer.line());
        for (Referent referent : Referent.values()) {
            offered[at + referent.column()] = referent.isOffered(line) ? 0 : TextStates.NEVER;
            right[at + referent.column()] = referent == pointer.subject().referent() ? 0 : TextStates.NEVER;
        }
        for (int first = 0; first < line.size(); first++) {
            for (int more = 0; more < Subjects.room(line, pointer.from(), first, longest); more++) {
                offered[at + Referent.COUNT + first * longest + more] = 0;
            }
        }
        for (Span span : pointer.subject().spans()) {
            if (span.length() <= longest) {
                int choice = at + Referent.COUNT + span.first() * longest + span.length() - 1;
                right[choice] = offered[choice];
            }
        }
    }
}
