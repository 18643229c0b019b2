package dev.engram.machine.internal.read;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.Lazy;
import dev.engram.machine.internal.networks.Safetensors;
import dev.engram.machine.internal.networks.VerifierNetwork;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Judges statements by sentences, and remembers what it has judged. One thread has it, and it shares the work among the processors. */
public final class Verifier {
    private static final Lazy<VerifierNetwork> NETWORK =
            new Lazy<>(() -> new VerifierNetwork(Safetensors.of(Verifier.class, "verifier.safetensors")));

    private final Map<Pair, Verdict> judged = new HashMap<>();

    record Pair(String premise, String statement) {}

    /** How likely a sentence is to affirm an answer to a question. */
    public static double affirms(String sentence, String question, String answer) {
        return new Verifier()
                .judge(List.of(new Pair(sentence, Statement.of(question, answer))))
                .get(0)
                .affirms();
    }

    /** One for each pair. */
    List<Verdict> judge(List<Pair> pairs) {
        List<Pair> open = pairs.stream()
                .distinct()
                .filter(pair -> !judged.containsKey(pair))
                .toList();
        if (!open.isEmpty()) {
            Iterator<float[]> logits = NETWORK.get()
                    .judge(
                            open.stream()
                                    .map(pair -> VerifierNetwork.pieces(pair.premise(), pair.statement()))
                                    .toList(),
                            Backend.current())
                    .iterator();
            open.forEach(pair -> judged.put(pair, verdict(logits.next())));
        }
        return pairs.stream().map(pair -> requireNonNull(judged.get(pair))).toList();
    }

    private static Verdict verdict(float[] logits) {
        double[] odds = IntStream.range(0, logits.length)
                .mapToDouble(i -> Math.exp(logits[i]))
                .toArray();
        double all = Arrays.stream(odds).sum();
        return new Verdict(odds[1] / all, odds[2] / all, odds[3] / all, odds[4] / all);
    }
}
