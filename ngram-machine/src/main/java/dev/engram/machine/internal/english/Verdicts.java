package dev.engram.machine.internal.english;

import dev.engram.index.internal.facts.Excerpt;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The reader, with a memory of what it has read. Safe for many threads. */
public final class Verdicts {
    private final Reader reader;
    private final Map<Query, Verdict> read = new ConcurrentHashMap<>();

    public Verdicts(Reader reader) {
        this.reader = reader;
    }

    /**
     * One verdict for each sentence.
     *
     * @param known the answer that they may change, if any
     */
    public List<Verdict> on(Asked asked, @Nullable String known, List<Excerpt> sentences) {
        List<Query> queries = sentences.stream()
                .map(excerpt -> Query.of(asked.text(), known, excerpt))
                .toList();
        List<Query> unread = queries.stream()
                .filter(query -> !read.containsKey(query))
                .distinct()
                .toList();
        Iterator<Verdict> verdicts = reader.read(unread).iterator();
        unread.forEach(query -> read.put(query, verdicts.next()));
        return queries.stream()
                .map(query -> Objects.requireNonNull(read.get(query)))
                .toList();
    }

    int count() {
        return read.size();
    }
}
