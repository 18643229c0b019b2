package dev.engram.ingest.json;

import dev.engram.index.Document;
import dev.engram.index.internal.Internal;
import dev.engram.index.internal.facts.EntityVersion;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the records of one file, pipe or request, so that reading them again writes the same documents. */
@Internal
public final class RecordSeries {
    /** A time, and how many records of one entity have had it in a row. */
    private record Run(@Nullable Instant time, int count) {}

    private final Map<String, Run> runs = new HashMap<>();
    private final String collection;
    private final String source;

    /**
     * Starts a series.
     *
     * @param source a file's name, or something that no other series has */
    public RecordSeries(String collection, String source) {
        this.collection = collection;
        this.source = source;
    }

    /** A record with a time is known by what it says. One without is known by its place among its entity's, as a line of a file is. */
    public Document document(RecordJson record) {
        Run before = runs.get(record.entity());
        int count = before != null && Objects.equals(before.time(), record.time()) ? before.count() + 1 : 0;
        runs.put(record.entity(), new Run(record.time(), count));
        return record.document(collection, count + " " + (record.time() == null ? source : record.contents()));
    }

    /** The id by which a record's entity is deleted. */
    public String entityId(RecordJson record) {
        return EntityVersion.entityId(record.entity(), collection);
    }

    /**
     * The collection for records that name none: the one that already has one of their entities, or else one of a name. A number is a key in many.
     *
     * @param ids gives the ids in the space that start with a prefix, or some of them
     */
    public static String collection(List<RecordJson> first, Function<String, List<String>> ids, String name) {
        return first.stream()
                .map(RecordJson::entity)
                .distinct()
                .filter(entity -> entity.chars().anyMatch(Character::isLetter))
                .flatMap(entity -> ids.apply(entity + "@").stream()
                        .flatMap(id -> Stream.ofNullable(EntityVersion.collectionOf(id, entity))))
                .min(Comparator.comparing(known -> !known.equals(name)))
                .orElse(name);
    }
}
