package dev.engram.cli;

import dev.engram.index.InvalidInputException;
import dev.engram.ingest.RecordMapping;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How JSON objects are read as records, from files and from topics. */
final class RecordOptions {
    enum Missing {
        KEEPS,
        ENDS
    }

    @Option(
            names = "--entity-from",
            paramLabel = "POINTER",
            description =
                    "Read records, each a version of the entity whose key is here, such as /id. Default on a topic: the record's key")
    @Nullable
    String entityFrom;

    @Option(
            names = "--time-from",
            paramLabel = "POINTER",
            description = "Their time. Default: a topic's timestamp, or the time of writing")
    @Nullable
    String timeFrom;

    @Option(
            names = "--collection",
            paramLabel = "NAME",
            description = "What the entities are called together. Default: after the topic or the file")
    @Nullable
    String collection;

    @Option(
            names = "--missing",
            paramLabel = "keeps|ends",
            description = "What a record does to the value of a field that it lacks. Default: keeps")
    @Nullable
    Missing missing;

    @Option(names = "--omit", paramLabel = "POINTER", description = "Leave this field out. It may be repeated.")
    List<String> omitted = new ArrayList<>();

    @Option(
            names = "--metadata-from",
            paramLabel = "POINTER",
            description = "Make this field metadata too, for --where. It may be repeated.")
    List<String> metadataFrom = new ArrayList<>();

    @Option(
            names = "--preview",
            description = "Print what the first " + RecordOptions.SHOWN + " records would become, and write nothing.")
    boolean preview;

    static final int SHOWN = 10;

    boolean isGiven() {
        return preview || missing != null || !mapping().equals(RecordMapping.NONE);
    }

    RecordMapping mapping() {
        try {
            return new RecordMapping(entityFrom, timeFrom, collection, missing == Missing.ENDS, omitted, metadataFrom);
        } catch (InvalidInputException e) {
            throw new WrongUsageException(String.valueOf(e.getMessage()));
        }
    }
}
