package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collection;
import java.util.Map;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.ForwardingAdmin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.junit.jupiter.api.Test;

/** What hosted brokers impose. */
class BrokerLimitsTest extends StreamFixture {
    @Test
    void aTopicGetsTheLargestRecordLimitThatIsAllowed() {
        assertThat(limitUnderCap(8 << 20)).isEqualTo(8 << 20);
        assertThat(limitUnderCap(8_000_000)).isEqualTo(4 << 20);
        assertThat(limitUnderCap(0)).as("the broker's own").isBetween(1 << 20, (2 << 20) - 1);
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
