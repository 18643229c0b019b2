package dev.engram.ingest;

import dev.engram.index.InvalidInputException;
import dev.engram.index.SpacePatterns;
import dev.engram.index.internal.Internal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a stream is, and what one process does with it.
 *
 * @param servers the brokers, as {@code host:port,host:port}
 * @param prefix what the names of Engram's own topics and of the encoders' group start with
 * @param partitions how many the documents topic and the facts topic get, if they have to be created
 * @param models a folder of model files, for spaces that are bound to other models than this process's
 * @param client settings for Kafka's clients, such as {@code security.protocol}. One that starts with {@code
 *     consumer.}, {@code producer.} or {@code admin.} is for that kind alone, and one with {@code topic.} is for the
 *     topics that Engram creates.
 * @param mapping the users' own topics that an encoder reads besides the documents topic
 * @param spaces those that a node serves: names, or starts of names followed by {@code *}
 * @param skipLost whether an encoder goes on when retention has removed records that were never read
 */
@Internal
public record KafkaSettings(
        String servers,
        String prefix,
        int partitions,
        @Nullable Path models,
        Map<String, String> client,
        TopicMapping mapping,
        List<String> spaces,
        boolean skipLost) {
    /** Gives the topics {@code engram.documents}, {@code engram.facts} and so on. */
    public static final String DEFAULT_PREFIX = "engram";

    public KafkaSettings {
        if (!prefix.matches("[A-Za-z0-9._-]{1,200}")) {
            throw new InvalidInputException("A topic prefix may hold only letters, digits and . _ -");
        }
        if (partitions < 1) {
            throw new InvalidInputException("A topic needs at least one partition.");
        }
        for (String own : List.of(".documents", ".facts", ".control", ".dead-letters")) {
            if (mapping.topics().contains(prefix + own)) {
                throw new InvalidInputException(prefix + own + " is one of Engram's own topics, and not for --topic.");
            }
        }
        client = Map.copyOf(client);
        spaces = new SpacePatterns(spaces).patterns();
    }

    /** For all spaces, with Engram's own topics alone and no settings for the clients. */
    public KafkaSettings(String servers, String prefix, int partitions, @Nullable Path models) {
        this(servers, prefix, partitions, models, Map.of(), TopicMapping.NONE, List.of("*"), false);
    }

    /** The default prefix, and one partition for a topic that has to be created. */
    public static KafkaSettings of(String servers) {
        return new KafkaSettings(servers, DEFAULT_PREFIX, 1, null);
    }

    /** With these settings for Kafka's clients, in place of any earlier ones. */
    public KafkaSettings withClient(Map<String, String> client) {
        return new KafkaSettings(servers, prefix, partitions, models, client, mapping, spaces, skipLost);
    }

    /** With topics of your own for the encoder to read. */
    public KafkaSettings withMapping(TopicMapping mapping) {
        return new KafkaSettings(servers, prefix, partitions, models, client, mapping, spaces, skipLost);
    }

    /** For a node that stores and serves only these spaces. */
    public KafkaSettings withSpaces(List<String> spaces) {
        return new KafkaSettings(servers, prefix, partitions, models, client, mapping, spaces, skipLost);
    }

    /** If true, an encoder goes on past records that retention has removed, where it would stop. */
    public KafkaSettings withSkipLost(boolean skipLost) {
        return new KafkaSettings(servers, prefix, partitions, models, client, mapping, spaces, skipLost);
    }

    /** Leaves out the clients' settings, which can hold passwords. */
    @Override
    public String toString() {
        return prefix + " at " + servers;
    }
}
