package dev.engram.ingest.internal.files;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the documents whose files or lines have gone from the sources of one ingest. */
final class Departures {
    /** A folder inside a source that is there and empty is taken for an idle mount point if it had so many documents. */
    private static final int MANY = 10;

    private final Set<String> seen = new HashSet<>();
    private final Set<String> added = new HashSet<>();
    private final Set<String> renamed = new HashSet<>();

    /** Notes a document that the sources have, and whether the space lacked it. */
    void see(String id, boolean isNew) {
        if (seen.add(id) && isNew) {
            added.add(id);
        }
    }

    /** Notes a document that the sources now have under another id. */
    void seeRenamed(String id) {
        renamed.add(id);
    }

    /** The ids to delete. A document's fingerprint names its file, so this also finds those that have ids of their own. */
    List<String> find(Destination destination, SourceReader reader, boolean forced) {
        Map<Root, Map<String, String>> gone = new LinkedHashMap<>();
        Map<Root, Integer> before = new HashMap<>();
        destination.list("", known -> {
            String file = Fingerprint.fileOf(known.fingerprint());
            for (Root root : reader.roots()) {
                if (root.holds(file) && !root.isStranger(known.fingerprint()) && !added.contains(known.id())) {
                    before.merge(root, 1, Integer::sum);
                    if (!seen.contains(known.id())
                            && !renamed.contains(known.id())
                            && root.covers(file)
                            && reader.hasRead(file)) {
                        gone.computeIfAbsent(root, unseen -> new LinkedHashMap<>())
                                .put(known.id(), file);
                    }
                }
            }
            return true;
        });
        Set<String> ids = new LinkedHashSet<>(renamed);
        gone.forEach((root, files) -> {
            int all = before.getOrDefault(root, 0);
            Optional<String> emptied = reader.emptyFolders().stream()
                    .filter(folder -> files.values().stream()
                                    .filter(file -> file.startsWith(folder + "/"))
                                    .count()
                            >= MANY)
                    .findFirst();
            if (forced || (2 * files.size() <= all && emptied.isEmpty())) {
                ids.addAll(files.keySet());
            } else {
                reader.problem(
                        root.name(),
                        String.format(
                                Locale.ROOT,
                                "%s: --sync would delete %,d of its %,d documents%s, so it deleted none. If a disk is not mounted, mount it. If they have really gone, add --force.",
                                root.source().path(),
                                files.size(),
                                all,
                                emptied.map(folder -> ", as " + folder + " is empty")
                                        .orElse("")));
            }
        });
        return List.copyOf(ids);
    }
}
