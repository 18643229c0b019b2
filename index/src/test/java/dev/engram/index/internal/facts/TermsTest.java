package dev.engram.index.internal.facts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TermsTest {
    @Test
    void formsOfOneWordShareATerm() {
        assertThat(Terms.of("Owns")).isEqualTo(Terms.of("owned"));
    }

    @Test
    void functionWordsCountLess() {
        assertThat(Terms.weighted("What did Orchid buy?"))
                .containsEntry("orchid", 1f)
                .containsEntry("what", 0.125f);
    }

    @Test
    void anIdentifierIsKeptWholeAndFollowedByItsParts() {
        assertThat(Terms.of("INC-1042 billing-api"))
                .containsExactly("inc-1042", "inc", "1042", "billing-api", "bill", "api");
    }

    @Test
    void textWithoutSpacesIsFoundByItsIdeographs() {
        assertThat(Terms.of("東京は首都")).containsAll(Terms.of("首都").subList(1, 3));
    }
}
