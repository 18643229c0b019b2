package dev.engram.ingest.internal.files;

import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The documents of a folder whose files have gone. One that turns up under another name is no news, and its loss no sign of an idle mount point. */
final class Renames {
    private final Map<String, Queue<String>> byContents = new HashMap<>();

    Renames(Destination destination, Root root) {
        Map<String, Boolean> gone = new HashMap<>();
        destination.list(root.name() + "/", known -> {
            String file = Fingerprint.fileOf(known.fingerprint());
            if (root.holds(file) && gone.computeIfAbsent(file, first -> Files.notExists(root.pathOf(file)))) {
                byContents
                        .computeIfAbsent(Fingerprint.digest(known.fingerprint()), first -> new ArrayDeque<>(1))
                        .add(known.id());
            }
            return true;
        });
    }

    /** The id that a new document had before, if it had one. */
    @Nullable
    String take(String fingerprint) {
        Queue<String> ids = byContents.get(Fingerprint.digest(fingerprint));
        return ids == null ? null : ids.poll();
    }
}
