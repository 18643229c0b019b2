package dev.engram.cli;

import dev.engram.ingest.Format;
import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.RecordPreview;
import dev.engram.ingest.TopicMapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What an encoder reads besides the documents topic. */
final class SourceOptions {
    @Option(names = "--topic", paramLabel = "NAME", description = "Also read this existing topic. It may be repeated.")
    List<String> topics = new ArrayList<>();

    @Option(
            names = "--id-from",
            paramLabel = "WHERE",
            description = "Its documents' ids: key, position, or a JSON pointer such as /id. Default: position")
    @Nullable
    String idFrom;

    @Option(
            names = "--text-from",
            paramLabel = "POINTER",
            description = "Their text. Default: the value is a document, or plain text")
    @Nullable
    String textFrom;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "records, or jsonl for documents. Default: keyed JSON that is no document is a record")
    @Nullable
    Format format;

    @Mixin
    RecordOptions records = new RecordOptions();

    @Option(
            names = "--schema-registry",
            paramLabel = "URL",
            description = "Where the schemas of Avro, Protobuf and JSON Schema values are.")
    @Nullable
    String registry;

    @Option(names = "--space", paramLabel = "NAME", description = "Their space, if they name none. Default: default")
    @Nullable
    String space;

    @Option(
            names = "--space-from",
            paramLabel = "WHERE",
            description = "Their space: a header's name, or a JSON pointer.")
    @Nullable
    String spaceFrom;

    @Option(names = "--skip-lost", description = "Go on if retention has removed records before they were read.")
    boolean skipLost;

    boolean isGiven() {
        return !topics.isEmpty() || describesRecords() || skipLost;
    }

    KafkaSettings applyTo(KafkaSettings settings) {
        if (topics.isEmpty() && describesRecords()) {
            throw new WrongUsageException(
                    "The options that say how records are read, such as --text-from and --entity-from, need a --topic.");
        }
        Map<String, String> client = new HashMap<>(settings.client());
        if (registry != null) {
            client.put("schema.registry.url", registry);
        }
        return settings.withClient(client)
                .withMapping(new TopicMapping(topics, idFrom, textFrom, space, spaceFrom, format, records.mapping()))
                .withSkipLost(skipLost);
    }

    /** Prints a preview if one is wanted, and says whether it did. */
    boolean previews(StreamOptions stream) {
        if (records.preview) {
            RecordPreview.show(stream.settings(this::applyTo), RecordOptions.SHOWN, Terminal::print);
        }
        return records.preview;
    }

    private boolean describesRecords() {
        return records.isGiven()
                || Stream.of(idFrom, textFrom, space, spaceFrom, format, registry)
                        .anyMatch(Objects::nonNull);
    }
}
