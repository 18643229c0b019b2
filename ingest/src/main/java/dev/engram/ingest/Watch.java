package dev.engram.ingest;

import dev.engram.index.internal.Internal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files of some sources that change. It looks at their sizes and times again and again, which also works on network
 * drives, where no notice of a change comes. An editor saves in several steps, so a file counts once it has stayed as it is for a moment.
 */
@Internal
public final class Watch {
    private static final Duration PAUSE = Duration.ofMillis(700);

    /** It pauses so many times as long as a look takes, if that is longer. */
    private static final int IDLE = 10;

    /** A file that never rests, as a log, is read after so many looks all the same. */
    private static final int PATIENCE = 7;

    private final List<Source> sources;
    private final Path store;
    private final Map<Path, Stamp> read;
    private final Map<Path, Integer> waits = new HashMap<>();
    private Map<Path, Stamp> seen;
    private Duration pause = PAUSE;

    private record Stamp(
            long size, FileTime modified, @Nullable Object identity) {}

    /** Make it before the sources are first read, so that no change falls between. The store's folder is passed over. */
    public Watch(List<Source> sources, Path store) {
        this.sources = sources;
        this.store = store.toAbsolutePath().normalize();
        this.seen = look();
        this.read = new HashMap<>(seen);
    }

    /** Waits for changes, and hands on the sources with only the files that have them. If that throws, they are handed on again by the next call. */
    public void next(Consumer<List<Source>> reader) throws InterruptedException {
        Set<Path> changed = Set.of();
        while (changed.isEmpty()) {
            Thread.sleep(pause.toMillis());
            changed = settled();
        }
        Set<Path> files = changed;
        reader.accept(sources.stream()
                .<Source>map(source -> new Source.Changed(source, files))
                .toList());
        files.forEach(file -> read.compute(file, (same, before) -> seen.get(file)));
        waits.keySet().removeAll(files);
    }

    private Set<Path> settled() {
        long start = System.nanoTime();
        Map<Path, Stamp> before = seen;
        seen = look();
        pause = Collections.max(List.of(PAUSE, Duration.ofNanos(IDLE * (System.nanoTime() - start))));
        Set<Path> differing = Stream.concat(read.keySet().stream(), seen.keySet().stream())
                .filter(file -> !Objects.equals(read.get(file), seen.get(file)))
                .collect(Collectors.toSet());
        waits.keySet().retainAll(differing);
        return differing.stream()
                .filter(file -> waits.merge(file, 1, Integer::sum) > PATIENCE
                        || Objects.equals(before.get(file), seen.get(file)))
                .collect(Collectors.toSet());
    }

    private Map<Path, Stamp> look() {
        Map<Path, Stamp> stamps = new HashMap<>();
        sources.forEach(source -> source.stored().ifPresent(stored -> look(stored.path(), stamps)));
        return stamps;
    }

    private void look(Path path, Map<Path, Stamp> stamps) {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            if (!file.isDirectory()) {
                stamps.put(path, new Stamp(file.size(), file.lastModifiedTime(), file.fileKey()));
            } else if (!path.toAbsolutePath().normalize().equals(store)) {
                try (Stream<Path> entries = Files.list(path)) {
                    entries.filter(entry -> !entry.getFileName().toString().startsWith("."))
                            .filter(entry -> !(Files.isSymbolicLink(entry) && Files.isDirectory(entry)))
                            .forEach(entry -> look(entry, stamps));
                }
            }
        } catch (IOException | UncheckedIOException goneOrUnreadable) {
            // It then seems to have changed, and reading it says what is wrong.
        }
    }
}
