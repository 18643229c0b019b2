package dev.engram.machine.internal.read;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.networks.Lazy;
import dev.engram.machine.internal.networks.Safetensors;
import dev.engram.machine.internal.networks.VerifierNetwork;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** Judges statements by sentences, and remembers what it has judged. One thread has it, and it shares the work among the processors. */
public final class Verifier {
    private static final Lazy<VerifierNetwork> NETWORK = new Lazy<>(Verifier::load);

    private final Map<Pair, Verdict> judged = new ConcurrentHashMap<>();

    record Pair(String premise, String statement) {}

    /** How likely a sentence is to affirm an answer to a question. */
    public static double affirms(String sentence, String question, String answer) {
        return run(new Pair(sentence, Statement.of(question, answer))).affirms();
    }

    /** One for each pair. */
    List<Verdict> judge(List<Pair> pairs) {
        pairs.stream().distinct().filter(pair -> !judged.containsKey(pair)).toList().parallelStream()
                .forEach(pair -> judged.put(pair, run(pair)));
        return pairs.stream().map(pair -> requireNonNull(judged.get(pair))).toList();
    }

    private static Verdict run(Pair pair) {
        float[] logits = NETWORK.get().judge(pair.premise(), pair.statement());
        double[] odds = IntStream.range(0, logits.length)
                .mapToDouble(i -> Math.exp(logits[i]))
                .toArray();
        double all = Arrays.stream(odds).sum();
        return new Verdict(odds[1] / all, odds[2] / all, odds[3] / all, odds[4] / all);
    }

    private static VerifierNetwork load() {
        try (InputStream adapter = requireNonNull(Verifier.class.getResourceAsStream("verifier.safetensors"))) {
            return new VerifierNetwork(new Safetensors(ByteBuffer.wrap(adapter.readAllBytes())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
