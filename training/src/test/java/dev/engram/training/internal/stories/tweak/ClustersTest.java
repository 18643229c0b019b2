package dev.engram.training.internal.stories.tweak;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClustersTest {
    private final Clusters<String> clusters = new Clusters<>();

    @Test
    void directionsCarryThroughAChainOfMerges() {
        vote(10, "step 1", "hired", false);
        vote(10, "step 1", "was hired by", true);
        vote(10, "step 2", "was hired by", false);
        vote(10, "step 2", "joined", false);

        clusters.merge();

        Clusters.Place hired = clusters.place("hired");
        assertThat(clusters.place("joined")).isEqualTo(new Clusters.Place(hired.group(), !hired.reversed()));
    }

    @Test
    void aStrayVoteMergesNothing() {
        vote(30, "step 1", "went", false);
        vote(30, "step 2", "got", false);
        vote(1, "step 1", "got", false);

        clusters.merge();

        assertThat(clusters.place("went").group())
                .isNotEqualTo(clusters.place("got").group());
    }

    @Test
    void theRelationsOfAnEarlierModelStayApart() {
        clusters.pin("first", "went", false);
        clusters.pin("second", "got", false);
        vote(30, "step", "went", false);
        vote(20, "step", "got", false);
        vote(20, "step", "strolled", false);

        clusters.merge();

        assertThat(clusters.place("strolled")).isEqualTo(clusters.place("first"));
        assertThat(clusters.place("got")).isEqualTo(clusters.place("second")).isNotEqualTo(clusters.place("first"));
    }

    private void vote(int times, String one, String other, boolean reversed) {
        for (int i = 0; i < times; i++) {
            clusters.vote(one, other, reversed);
        }
    }
}
