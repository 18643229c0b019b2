package dev.engram.machine.internal.networks;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/** Shares work with idle processors. The caller of a parallel stream would spin, on Java 17, while another caller's tasks are queued. */
public final class Teamwork {
    private static final int HELPERS = Runtime.getRuntime().availableProcessors() - 1;

    private Teamwork() {}

    /** Items are begun in their order. After a failure no more are, and it is thrown once those in progress have ended. */
    public static <T, R> List<R> map(List<T> items, Function<T, R> work) {
        List<CompletableFuture<R>> results =
                Stream.generate(CompletableFuture<R>::new).limit(items.size()).toList();
        AtomicInteger next = new AtomicInteger();
        Runnable share = () -> {
            for (int i = next.getAndIncrement(); i < items.size(); i = next.getAndIncrement()) {
                T item = items.get(i);
                if (results.get(i)
                        .completeAsync(() -> work.apply(item), Runnable::run)
                        .isCompletedExceptionally()) {
                    results.stream().skip(next.getAndSet(items.size())).forEach(result -> result.cancel(false));
                }
            }
        };
        for (int i = 0; i < Math.min(HELPERS, items.size() - 1); i++) {
            ForkJoinPool.commonPool().execute(share);
        }
        share.run();
        results.forEach(result -> result.handle((value, failure) -> true).join());
        try {
            return results.stream().map(CompletableFuture::join).toList();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
