package dev.engram.cli;

import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Says how far long work has come, but not too often. Work that is soon done says nothing. */
final class Progress {
    private final Consumer<String> sink;
    private final Duration interval;
    private long shown = System.nanoTime();
    private String latest = "";
    private boolean ticking;

    Progress() {
        this(Terminal::progress, Duration.ofMillis(Terminal.isInteractive() ? 500 : 5000));
    }

    Progress(Consumer<String> sink, Duration interval) {
        this.sink = sink;
        this.interval = interval;
    }

    synchronized void show(String line) {
        latest = line;
        if (!ticking && System.nanoTime() - shown >= interval.toNanos()) {
            shown = System.nanoTime();
            sink.accept(line);
        }
    }

    /** While the work runs, repeats the latest line with the time that has passed. The first is {@code doing}. */
    <T> T of(String doing, Supplier<T> work) {
        long start = System.nanoTime();
        Timer timer = new Timer("engram-progress", true);
        setTicking(true);
        show(doing);
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        tick(Duration.ofNanos(System.nanoTime() - start));
                    }
                },
                interval.toMillis(),
                interval.toMillis());
        try {
            return work.get();
        } finally {
            timer.cancel();
            setTicking(false);
            Terminal.clearProgress();
        }
    }

    void during(String doing, Runnable work) {
        of(doing, () -> {
            work.run();
            return true;
        });
    }

    private synchronized void setTicking(boolean ticking) {
        this.ticking = ticking;
    }

    private synchronized void tick(Duration passed) {
        if (ticking) {
            sink.accept(latest + " (" + passed.toSeconds() + " s)");
        }
    }
}
