package dev.engram.client;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The details of a write, or the filters and bounds of a read. Start from {@link #NONE}: each method returns a changed copy. */
public final class Options {
    public static final Options NONE = new Options(Map.of());

    private final Map<String, Object> fields;

    Options(Map<String, Object> fields) {
        this.fields = fields;
    }

    /** For a write, who "I" stands for, if not the user. For a read, only what this speaker said. */
    public Options speaker(String name) {
        return with("speaker", name);
    }

    public Options thread(String id) {
        return with("thread", id);
    }

    /** For a write: when it was said. */
    public Options time(Instant time) {
        return with("time", time.toString());
    }

    /** For a write. */
    public Options metadata(Map<String, ?> values) {
        return with("metadata", values);
    }

    /** For a write, which then replaces what the id had. */
    public Options id(String id) {
        return with("id", id);
    }

    /** Only the documents whose ids start so. */
    public Options prefix(String start) {
        return with("prefix", start);
    }

    /** Only the documents whose metadata has these strings, numbers or booleans. */
    public Options where(Map<String, ?> values) {
        if (values.isEmpty()) {
            throw new IllegalArgumentException("A filter has no value, and would let everything through.");
        }
        return with("where", Map.copyOf(values));
    }

    public Options since(Instant time) {
        return with("since", time.toString());
    }

    /** For a delete. */
    public Options before(Instant time) {
        return with("before", time.toString());
    }

    public Options asOf(Instant time) {
        return with("as_of", time.toString());
    }

    public Options limit(int most) {
        return with("limit", most);
    }

    /** For a context, in tokens. */
    public Options budget(int tokens) {
        return with("budget", tokens);
    }

    /** For a question. 0 always gives the best guess. */
    public Options minConfidence(double least) {
        return with("min_confidence", least);
    }

    Options with(String name, Object value) {
        Map<String, Object> more = new HashMap<>(fields);
        more.put(name, Objects.requireNonNull(value, name));
        return new Options(more);
    }

    /** A new map, if it has no other fields than a call takes. */
    Map<String, Object> only(List<String> names) {
        fields.keySet().stream()
                .filter(name -> !names.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new IllegalArgumentException("This call takes no " + name + ".");
                });
        return new HashMap<>(fields);
    }
}
