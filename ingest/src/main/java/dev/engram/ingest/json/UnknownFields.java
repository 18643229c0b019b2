package dev.engram.ingest.json;

import dev.engram.index.internal.Internal;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Tells of each field of some documents that Engram does not keep, once. Safe for many threads. */
@Internal
public final class UnknownFields {
    /** Tells nobody. */
    public static final UnknownFields IGNORED = new UnknownFields(notice -> {});

    /** A writer that makes up names must not fill the memory or the log. */
    private static final int MOST = 20;

    private static final int LONGEST = 60;

    private final Set<String> told = ConcurrentHashMap.newKeySet();
    private final Consumer<String> notices;

    public UnknownFields(Consumer<String> notices) {
        this.notices = notices;
    }

    /** Says nothing of a field that is read in another way. */
    public void excuse(String field) {
        told.add(field);
    }

    void tell(String field) {
        String shown = field.length() > LONGEST ? field.substring(0, LONGEST) + "…" : field;
        if (told.size() < MOST && told.add(shown)) {
            notices.accept("\"" + shown
                    + "\" is not a field of a document, and was not stored. To keep it, put it in \"metadata\".");
        }
    }
}
