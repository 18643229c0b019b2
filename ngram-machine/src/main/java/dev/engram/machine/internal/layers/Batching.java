package dev.engram.machine.internal.layers;

import ai.djl.engine.EngineException;
import dev.engram.index.EngramException;
import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.Teamwork;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Deals texts into batches of like length, and works on them in parallel. While one thread waits for the device, another
 * tokenizes. Safe for many threads.
 */
public final class Batching {
    /** A batch in progress holds much memory, however many callers there are. */
    private static final Semaphore TURNS =
            new Semaphore(Math.max(2, Runtime.getRuntime().availableProcessors()), true);

    /** In PyTorch's words, and in ONNX Runtime's. */
    private static final Pattern NO_MEMORY = Pattern.compile("out of memory|Failed to allocate memory");

    private final AtomicInteger size;

    /**
     * Batches of texts of like length.
     *
     * @param size the most texts in a batch, until the device runs out of memory
     */
    public Batching(int size) {
        this.size = new AtomicInteger(size);
    }

    /** For ONNX Runtime. A processor takes a text a call, so its batches only deal out the work. */
    public static Batching on(Backend backend) {
        return new Batching(backend.isHalf() ? 512 : 4);
    }

    /**
     * One result for each text, in order.
     *
     * @param work gives one result for each text of a batch, and may be given a text again in a smaller batch
     */
    public <R> List<R> map(List<String> texts, Function<List<String>, List<R>> work) {
        int[] lengths = texts.stream().mapToInt(Batching::spaces).toArray();
        List<Integer> byLength = IntStream.range(0, texts.size())
                .boxed()
                .sorted(Comparator.comparingInt(i -> lengths[i]))
                .toList();
        List<String> sorted = byLength.stream().map(texts::get).toList();
        long count = texts.size();
        int batches = (int) ((count + size.get() - 1) / size.get());
        // The longest go first, so that no thread is left alone with one of them at the end.
        List<List<String>> longestFirst = IntStream.iterate(batches - 1, batch -> batch >= 0, batch -> batch - 1)
                .mapToObj(
                        batch -> sorted.subList((int) (batch * count / batches), (int) ((batch + 1) * count / batches)))
                .toList();
        List<List<R>> done = new ArrayList<>(Teamwork.map(longestFirst, batch -> fitting(batch, work)));
        Collections.reverse(done);
        List<R> results = done.stream().flatMap(List::stream).toList();
        int[] ranks = new int[texts.size()];
        for (int rank = 0; rank < ranks.length; rank++) {
            ranks[byLength.get(rank)] = rank;
        }
        return IntStream.of(ranks).mapToObj(results::get).toList();
    }

    private <R> List<R> fitting(List<String> batch, Function<List<String>, List<R>> work) {
        int half = (batch.size() + 1) / 2;
        if (batch.size() <= size.get()) {
            TURNS.acquireUninterruptibly();
            try {
                return work.apply(batch);
            } catch (EngineException | EngramException e) {
                if (!NO_MEMORY.matcher(String.valueOf(e.getMessage())).find()) {
                    throw e;
                }
                if (batch.size() == 1) {
                    throw new EngramException(
                            "The GPU has no memory left for even one sentence. Free some, or choose the device cpu.",
                            e);
                }
                size.accumulateAndGet(half, Math::min);
            } finally {
                TURNS.release();
            }
        }
        List<R> results = new ArrayList<>(fitting(batch.subList(0, half), work));
        results.addAll(fitting(batch.subList(half, batch.size()), work));
        return results;
    }

    /** Close to the number of tokens, and known before tokenizing. */
    private static int spaces(String text) {
        int count = 0;
        for (int at = text.indexOf(' '); at >= 0; at = text.indexOf(' ', at + 1)) {
            count++;
        }
        return count;
    }
}
