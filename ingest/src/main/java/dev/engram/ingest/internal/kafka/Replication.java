package dev.engram.ingest.internal.kafka;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.CreateTopicsResult;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.InvalidConfigurationException;
import org.apache.kafka.common.errors.InvalidRequestException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.TopicExistsException;

/**
 * How many brokers keep a new topic, and how many must have a write before it is acknowledged. Kafka's defaults are one
 * and one, however many brokers there are, and then one lost disk loses acknowledged writes.
 */
record Replication(int copies, int inSync) {
    private static final String IN_SYNC = "min.insync.replicas";
    private static final int SAFE_COPIES = 3;

    /**
     * The topic with safe numbers in place of those that the settings leave to the brokers, if the brokers allow that.
     *
     * @param config gains what the topic needs
     */
    static NewTopic makeSafe(Admin admin, NewTopic topic, Map<String, String> config) {
        try {
            CreateTopicsResult usual = rehearse(admin, topic, config);
            Replication safe = new Replication(
                            Clients.get(usual.replicationFactor(topic.name())),
                            inSync(Clients.get(usual.config(topic.name()))))
                    .raised(Clients.get(admin.describeCluster().nodes()).size(), topic.replicationFactor() > 0);
            NewTopic wanted = new NewTopic(topic.name(), topic.numPartitions(), (short) safe.copies());
            Map<String, String> more = new HashMap<>(config);
            if (safe.inSync() > 1) {
                more.putIfAbsent(IN_SYNC, Integer.toString(safe.inSync()));
            }
            Clients.get(rehearse(admin, wanted, more).all());
            config.putAll(more);
            return wanted;
        } catch (TopicExistsException
                | PolicyViolationException
                | InvalidConfigurationException
                | InvalidRequestException e) {
            // Hosted brokers have rules of their own. If the refusal is of something else, creating reports it.
            return topic;
        }
    }

    /** It never lowers a number. Two in sync need a third, or writes would stop whenever a broker does. */
    Replication raised(int brokers, boolean copiesWereChosen) {
        int more = copiesWereChosen ? copies : Math.max(copies, Math.min(SAFE_COPIES, brokers));
        return new Replication(more, more >= SAFE_COPIES ? Math.max(inSync, 2) : inSync);
    }

    private static int inSync(Config config) {
        ConfigEntry entry = config.get(IN_SYNC);
        return entry == null || entry.value() == null ? 1 : Integer.parseInt(entry.value());
    }

    private static CreateTopicsResult rehearse(Admin admin, NewTopic topic, Map<String, String> config) {
        return admin.createTopics(List.of(topic.configs(config)), new CreateTopicsOptions().validateOnly(true));
    }
}
