package dev.engram.ingest.internal.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReplicationTest {
    @Test
    void aNewTopicSurvivesALostBrokerWhereThereAreSeveral() {
        Replication kafkas = new Replication(1, 1);

        assertThat(kafkas.raised(1, false)).isEqualTo(kafkas);
        assertThat(kafkas.raised(2, false)).isEqualTo(new Replication(2, 1));
        assertThat(kafkas.raised(7, false)).isEqualTo(new Replication(3, 2));
    }

    @Test
    void whatWasChosenOrIsSaferStays() {
        assertThat(new Replication(1, 1).raised(3, true)).isEqualTo(new Replication(1, 1));
        assertThat(new Replication(3, 1).raised(3, true)).isEqualTo(new Replication(3, 2));
        assertThat(new Replication(5, 3).raised(5, false)).isEqualTo(new Replication(5, 3));
    }
}
