package dev.engram.training.internal.english.everyday;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.training.internal.english.corpora.Tokenized;
import org.junit.jupiter.api.Test;

class EverydayTest {

    @Test
    void tokensAreJoinedAsPeopleWriteThem() {
        Tokenized sentence = Tokenized.of("He said `` it is n't -LRB- yet -RRB- '' .");

        assertThat(sentence.text()).isEqualTo("He said \"it isn't (yet)\".");
        assertThat(sentence.range(3, 6).of(sentence.text())).isEqualTo("it isn't");
    }
}
