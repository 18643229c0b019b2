package dev.engram.ingest.internal.files;

import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The times of a file's lines that have no ids of their own. Their ids are their numbers, so a line that is added or
 * removed gives all below it other ids, though they are no news.
 */
final class ShiftedLines {
    private final Map<String, PriorityQueue<Long>> times = new HashMap<>();
    private final String file;

    /** From the first line that differs on, before any of them is overwritten. */
    ShiftedLines(Destination destination, String file, long firstChanged) {
        this.file = file;
        destination.list(file + ":", known -> {
            if (number(file, known.id()) >= firstChanged) {
                times.computeIfAbsent(Fingerprint.bare(known.fingerprint()), unseen -> new PriorityQueue<>(1))
                        .add(known.time());
            }
            return true;
        });
    }

    /** The line's number, or 0 if the id is of another form. */
    static long number(String file, String id) {
        String rest = id.startsWith(file + ":") ? id.substring(file.length() + 1) : "";
        return rest.matches("\\d{1,18}") ? Long.parseLong(rest) : 0;
    }

    String file() {
        return file;
    }

    /** The time that a line had under another number, if it did. */
    @Nullable
    Long take(String fingerprint) {
        PriorityQueue<Long> known = times.get(fingerprint);
        return known == null ? null : known.poll();
    }
}
