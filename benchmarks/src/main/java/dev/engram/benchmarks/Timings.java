package dev.engram.benchmarks;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.HdrHistogram.Histogram;

/** The times that some trials took, and how many of them went right. */
public final class Timings {
    private static final int TURN = 20;

    private final Histogram nanos = new Histogram(3);
    private long right;

    public static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }

    /** Runs several lists of trials a few at a time in turn, so that the machine's other work favours none. */
    public static List<Timings> byTurns(List<List<BooleanSupplier>> sides) {
        List<Timings> timings = sides.stream().map(side -> new Timings()).toList();
        int most = sides.stream().mapToInt(List::size).max().orElse(0);
        for (int from = 0; from < most; from += TURN) {
            for (int side = 0; side < sides.size(); side++) {
                List<BooleanSupplier> trials = sides.get(side);
                for (int i = from; i < Math.min(from + TURN, trials.size()); i++) {
                    long start = System.nanoTime();
                    boolean right = trials.get(i).getAsBoolean();
                    timings.get(side).record(System.nanoTime() - start, right);
                }
            }
        }
        return timings;
    }

    /** Returns what the work gave. */
    @CanIgnoreReturnValue
    public <T> T time(Supplier<T> work) {
        long start = System.nanoTime();
        T result = work.get();
        record(System.nanoTime() - start, true);
        return result;
    }

    public synchronized void record(long nanoseconds, boolean wentRight) {
        nanos.recordValue(Math.max(0, nanoseconds));
        right += wentRight ? 1 : 0;
    }

    public synchronized void add(Timings others) {
        nanos.add(others.nanos);
        right += others.right;
    }

    public synchronized long count() {
        return nanos.getTotalCount();
    }

    public synchronized long wrong() {
        return count() - right;
    }

    /** In milliseconds. */
    public synchronized double percentile(double percent) {
        return nanos.getValueAtPercentile(percent) / 1e6;
    }

    public double median() {
        return percentile(50);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "median %,.1f ms, p99 %,.1f ms", median(), percentile(99));
    }
}
