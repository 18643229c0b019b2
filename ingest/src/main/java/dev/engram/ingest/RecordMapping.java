package dev.engram.ingest;

import dev.engram.index.InvalidInputException;
import dev.engram.index.internal.facts.EntityVersion;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How JSON objects are read as records, each a version of an entity. Start from {@link #NONE}: each {@code with} method returns a changed copy. A
 * pointer is a JSON pointer, such as {@code /ticket/id}.
 *
 * @param entityFrom a pointer to the entity's key, or null for the key of a Kafka record or the subject of a CloudEvent
 * @param timeFrom a pointer; a record that has no time there gets its envelope's, or the time of writing
 * @param collection what the entities are called together, or null for the name of their topic or file
 * @param snapshots whether a record ends the fields that it leaves out. Otherwise only a null ends one.
 * @param omitted pointers to fields that are left out, with all that is inside them. In a list, they mean each item's.
 * @param metadataFrom pointers to fields that also become metadata, under their last names
 */
public record RecordMapping(
        @Nullable String entityFrom,
        @Nullable String timeFrom,
        @Nullable String collection,
        boolean snapshots,
        List<String> omitted,
        List<String> metadataFrom) {
    /** Says nothing of where things are, and leaves nothing out. */
    public static final RecordMapping NONE = new RecordMapping(null, null, null, false, List.of(), List.of());

    public RecordMapping {
        omitted = List.copyOf(omitted);
        metadataFrom = List.copyOf(metadataFrom);
        check("--entity-from", Stream.ofNullable(entityFrom));
        check("--time-from", Stream.ofNullable(timeFrom));
        check("--omit", omitted.stream());
        check("--metadata-from", metadataFrom.stream());
        if (collection != null) {
            EntityVersion.checkCollection(collection);
        }
        for (String pointer : omitted) {
            if (entityFrom != null && (entityFrom + "/").startsWith(pointer + "/")) {
                throw new InvalidInputException(
                        "--omit " + pointer + " would leave out the entity's key, which has to be stored.");
            }
        }
    }

    public RecordMapping withEntityFrom(@Nullable String entityFrom) {
        return new RecordMapping(entityFrom, timeFrom, collection, snapshots, omitted, metadataFrom);
    }

    public RecordMapping withTimeFrom(@Nullable String timeFrom) {
        return new RecordMapping(entityFrom, timeFrom, collection, snapshots, omitted, metadataFrom);
    }

    public RecordMapping withCollection(@Nullable String collection) {
        return new RecordMapping(entityFrom, timeFrom, collection, snapshots, omitted, metadataFrom);
    }

    private static void check(String option, Stream<String> pointers) {
        if (!pointers.allMatch(pointer -> pointer.startsWith("/"))) {
            throw new InvalidInputException(option + " takes a JSON pointer, such as /ticket/id.");
        }
    }
}
