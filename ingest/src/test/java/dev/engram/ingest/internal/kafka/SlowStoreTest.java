package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.Engram;
import dev.engram.ingest.internal.Models;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class SlowStoreTest extends StreamFixture {
    @Test
    void aFollowerTakesNoMoreThanABoundedBatchUntilItsStoreHasIt() {
        Engram writer = node("a", true);
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            byte[] noise = new byte[20_000];
            random.nextBytes(noise);
            send(
                    0,
                    i,
                    "s/" + i,
                    "{\"facts\": [[\"a\", \"b\", \"" + HexFormat.of().formatHex(noise) + "\"]]}");
        }
        awaitAll(writer);
        Store store = own(Store.openOrCreate(folder.resolve("slow")));
        NodeProgress progress = new NodeProgress();
        FollowerRole follower =
                own(new FollowerRole(cluster, store, new Models(STORIES, store, null), progress, new Meters()));

        for (long had = 0; had < 300; had = store.space("s").isEmpty() ? 0 : store.documents("s", false)) {
            assertThat(progress.hasCaughtUp()).isFalse();
            follower.step();
            // 2 MiB, and one fetch of at most 4 MiB past that.
            assertThat(store.documents("s", false) - had).isLessThan((6 << 20) / 40_000);
        }
    }

    @Test
    void aFollowerWhoseThreadDiesFailsTheNode() {
        Engram node = node("a", true);
        node.write("s", List.of(Document.of("a", "Hello.")));
        ProducerRecord<byte[], byte[]> broken = new ProducerRecord<>(cluster.facts(), 0, bytes("#0"), bytes(""));
        broken.headers().add(FactsRecord.HEADER, bytes("1"));

        send(broken);

        assertThat(failureOf(node.failure())).hasMessageContaining("The follower died");
        assertThat(node.isReady()).isFalse();
    }
}
