package dev.engram.machine.internal.networks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class UnigramsTest {
    private static final Unigrams UNIGRAMS = new Unigrams(PinnedFile.VERIFIER_TOKENIZER);

    @Test
    void itCutsAsThePublishedTokenizerDoes() {
        try (var published = PieceTokenizer.load(PinnedFile.VERIFIER_TOKENIZER, 512)) {
            for (String text : List.of(
                    "  Zoë’s kiln (no. 4,821) cracked…\tagain!\n",
                    "Re\u0301sume\u0301s cost ½ of €30\u00a0each, in ＯＳＬＯ",
                    "Counterrevolutionaries unfollowed https://example.org/a_b?c=1",
                    "Tablets 𒀀𒀁 and 東京 👍🏽",
                    "")) {
                assertThat(UNIGRAMS.pieces(text).toArray())
                        .as(text)
                        .isEqualTo(published.encode(text, false, false).getIds());
            }
        }
    }

    @Test
    void textThatSpellsAMarkStaysText() {
        assertThat(UNIGRAMS.pieces("yes [SEP] [CLS] no")).isNotEmpty().allMatch(piece -> piece > 3);
    }
}
