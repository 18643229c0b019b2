package dev.engram.ingest.internal.kafka;

import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.DocumentVersion;
import dev.engram.index.internal.store.Store;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Goes through a space's ids, and amends the facts topic for those that need it, until none was overtaken. */
record SpaceWalk(Store store, Amendment amendment) {
    private static final int PAGE = 1000;

    interface Plan {
        boolean needs(Archive archive, DocumentVersion version);

        /** The records for the first of some versions, and for as many more as make a good batch. */
        Map<DocumentKey, List<FactsRecord>> records(Archive archive, SpaceState state, List<DocumentVersion> versions);
    }

    /** Returns how many ids were amended. */
    long run(String space, String prefix, Plan plan) {
        long amended = 0;
        amendment.settle();
        for (String after = null; ; ) {
            Set<String> ids = new LinkedHashSet<>();
            try (Archive archive = store.archive(space)) {
                List<DocumentVersion> page = archive.versions(prefix, after, PAGE);
                if (page.isEmpty()) {
                    return amended;
                }
                after = page.get(page.size() - 1).id();
                page.stream().filter(version -> plan.needs(archive, version)).forEach(version -> ids.add(version.id()));
            }
            while (!ids.isEmpty()) {
                amended += amend(space, ids, plan);
            }
        }
    }

    /** Takes out of the ids those that are done. */
    private int amend(String space, Set<String> ids, Plan plan) {
        List<Long> seen = amendment.settle();
        SpaceState state = amendment.catalog().state(space);
        Map<DocumentKey, List<FactsRecord>> records;
        try (Archive archive = store.archive(space)) {
            if (!archive.space().equals(state.current())) {
                return 0;
            }
            List<DocumentVersion> versions = ids.stream()
                    .flatMap(id -> archive.version(id).stream())
                    .filter(version -> plan.needs(archive, version))
                    .toList();
            ids.retainAll(versions.stream().map(DocumentVersion::id).collect(Collectors.toSet()));
            records = versions.isEmpty() ? Map.of() : plan.records(archive, state, versions);
        }
        Set<String> done = amendment.write(records, seen, Map.of(space, state)).stream()
                .map(DocumentKey::id)
                .collect(Collectors.toSet());
        ids.removeAll(done);
        return done.size();
    }
}
