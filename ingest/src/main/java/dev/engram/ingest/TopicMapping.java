package dev.engram.ingest;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.internal.Internal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Users' own topics, and where things are in their records. A pointer is a JSON pointer into the value, such as {@code
 * /ticket/id}.
 *
 * @param idFrom {@code key}, {@code position} or a pointer; null if none was given, which means the position
 * @param textFrom a pointer, or null if the value is a document or plain text
 *
 * @param space that of the records which name none; without {@code spaceFrom}, null means the default space
 * @param spaceFrom a header's name, a pointer, or null
 * @param format {@link Format#RECORDS} or {@link Format#JSONL} for documents; null to tell by each value
 * @param records its time and what it omits hold for documents too
 */
@Internal
public record TopicMapping(
        List<String> topics,
        @Nullable String idFrom,
        @Nullable String textFrom,

        @Nullable String space,
        @Nullable String spaceFrom,
        @Nullable Format format,
        RecordMapping records) {
    /** As {@code idFrom}: a record replaces the one before it with the same key. */
    public static final String KEY = "key";
    /** As {@code idFrom}: each record is a document of its own, named by its topic, partition and offset. */
    public static final String POSITION = "position";
    /** No topic besides Engram's own. */
    public static final TopicMapping NONE =
            new TopicMapping(List.of(), null, null, null, null, null, RecordMapping.NONE);

    /** For documents. */
    public TopicMapping(
            List<String> topics,
            @Nullable String idFrom,
            @Nullable String textFrom,
            @Nullable String timeFrom,
            @Nullable String space,
            @Nullable String spaceFrom) {
        this(topics, idFrom, textFrom, space, spaceFrom, null, RecordMapping.NONE.withTimeFrom(timeFrom));
    }

    public TopicMapping {
        topics = topics.stream().distinct().toList();
        for (String topic : topics) {
            if (!topic.matches("[A-Za-z0-9._-]{1,249}")) {
                throw new InvalidInputException("A topic's name may hold only letters, digits and . _ -");
            }
        }
        if (idFrom != null && !idFrom.equals(KEY) && !idFrom.equals(POSITION) && !idFrom.startsWith("/")) {
            throw new InvalidInputException("--id-from takes key, position, or a JSON pointer such as /ticket/id.");
        }
        if (textFrom != null && !textFrom.startsWith("/")) {
            throw new InvalidInputException("--text-from takes a JSON pointer, such as /ticket/body.");
        }
        if (format != null && format != Format.RECORDS && format != Format.JSONL) {
            throw new InvalidInputException("A topic's --format is records, or jsonl for documents.");
        }
        if ((format == Format.RECORDS || records.entityFrom() != null)
                && (idFrom != null || textFrom != null || format == Format.JSONL)) {
            throw new InvalidInputException(
                    "--id-from, --text-from and --format jsonl are for documents, and --entity-from and --format records for records.");
        }

        if (space != null) {
            Limits.checkSpaceName(space);
        }
    }
}
