package dev.engram.ingest.internal.kafka;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.KafkaSettings;
import dev.engram.ingest.TopicMapping;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.Preview;
import dev.engram.ingest.internal.schemas.Registry;
import dev.engram.ingest.json.UnknownFields;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Shows what the first records of users' topics would become. It only reads. */
public final class TopicPreview {
    private TopicPreview() {}

    public static void show(KafkaSettings settings, int count, Consumer<String> lines) {
        Clients clients = new Clients(settings);
        Registry registry = new Registry(settings.client());
        try (KafkaConsumer<byte[], byte[]> consumer = clients.reader(Map.of())) {
            for (String topic : settings.mapping().topics()) {
                int left = count;
                List<TopicPartition> partitions =
                        Topics.partitions(topic, consumer.partitionsFor(topic).size());
                if (partitions.isEmpty()) {
                    throw new EngramException("There is no topic " + topic + " at " + settings.servers() + ".");
                }
                consumer.assign(partitions);
                consumer.seekToBeginning(partitions);
                Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
                long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(2 * Clients.TIMEOUT_MILLIS);
                while (left > 0
                        && deadline - System.nanoTime() > 0
                        && ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                    for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(200))) {
                        if (left-- > 0) {
                            lines.accept(describe(record, settings.mapping(), registry, lines));
                        }
                    }
                }
                if (left == count) {
                    lines.accept(topic + " has no records.");
                }
            }
        } catch (KafkaException e) {
            throw clients.unavailable(e);
        }
    }

    private static String describe(
            ConsumerRecord<byte[], byte[]> record, TopicMapping mapping, Registry registry, Consumer<String> notices) {
        String place = record.topic() + ":" + record.partition() + ":" + record.offset();
        try {
            DocumentRecord read = new MappedRecord(record, mapping, registry).read(place, new UnknownFields(notices));
            return place + ", in the space " + read.space() + ": "
                    + (read.document() == null
                            ? Preview.ofDelete(read.id())
                            : Preview.of(Part.of(read.document()).get(0)));
        } catch (InvalidInputException e) {
            return place + ": A dead letter, because " + e.getMessage();
        }
    }
}
