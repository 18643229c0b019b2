package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.ingest.Asking;
import dev.engram.ingest.Engram;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.ForwardingAdmin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.quota.ClientQuotaAlteration;
import org.apache.kafka.common.quota.ClientQuotaEntity;
import org.junit.jupiter.api.Test;

/** What hosted brokers impose. */
class BrokerLimitsTest extends StreamFixture {
    @Test
    void aTopicGetsTheLargestRecordLimitThatIsAllowed() {
        assertThat(limitUnderCap(8 << 20)).isEqualTo(8 << 20);
        assertThat(limitUnderCap(8_000_000)).isEqualTo(4 << 20);
        assertThat(limitUnderCap(0)).as("the broker's own").isBetween(1 << 20, (2 << 20) - 1);
    }

    @Test
    void aDocumentThatTakesLongerThanATransactionUnderAQuotaGetsThrough() {
        String client = settings.prefix() + "-throttled";
        Clients.get(admin.alterClientQuotas(List.of(new ClientQuotaAlteration(
                        new ClientQuotaEntity(Map.of(ClientQuotaEntity.CLIENT_ID, client)),
                        List.of(new ClientQuotaAlteration.Op("producer_byte_rate", 64.0 * 1024)))))
                .all());
        Random random = new Random(1);
        StringBuilder table = new StringBuilder("Order,Code\n");
        int rows = 0;
        for (; table.length() < 1_000_000; rows++) {
            table.append(rows)
                    .append(",c")
                    .append(new BigInteger(400, random).toString(36))
                    .append('\n');
        }
        send(0, 0, "orders.csv", table.toString());
        send(0, 1, "after", "Mary went to the garden.");

        encoder(settings.withClient(Map.of(
                "producer.client.id",
                client,
                "producer.request.timeout.ms",
                "3000",
                "producer.delivery.timeout.ms",
                "4000",
                "producer.transaction.timeout.ms",
                "4000")));
        Engram node = node("node", false);
        awaitAll(node);

        assertThat(Asking.ofTable(node, "default", "orders.csv", "(count v0)")).containsExactly(Integer.toString(rows));
        assertThat(Asking.answers(node, "default", "Where is Mary?")).containsExactly("garden");
        assertThat(notices)
                .anyMatch(notice -> notice.contains("quota"))
                .noneMatch(notice -> notice.contains("does not answer"));
    }

    private int limitUnderCap(int cap) {
        ForwardingAdmin capped = new ForwardingAdmin(Map.of("bootstrap.servers", settings.servers())) {
            @Override
            public CreateTopicsResult createTopics(Collection<NewTopic> topics, CreateTopicsOptions options) {
                if (Integer.parseInt(topics.iterator().next().configs().getOrDefault(Topics.SIZE_LIMIT, "0")) > cap) {
                    throw new PolicyViolationException("max.message.bytes is over " + cap);
                }
                return super.createTopics(topics, options);
            }
        };
        String name = settings.prefix() + "-" + cap;
        Topics topics = own(new Topics(cluster.clients(), capped));
        topics.findOrCreate(name, 1, Map.of());
        return Integer.parseInt(topics.config(name).get(Topics.SIZE_LIMIT));
    }
}
