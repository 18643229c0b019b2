package dev.engram.index.internal.passages;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchWordsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "Ærøskøbing | aeroskobing",
                "d’Aubigné | Aubigne",
                "Gie\u0301ßen | giessen",
                "O'Farrell's | ofarrell",
                "retryBackoffMillis | retry_backoff_millis",
                "retry_backoff_millis | backoff",
                "parseHTTPHeader | header",
                "GitLab | gitlab",
                "cooperate | co-operate",
                "PDFs | pdf",
                "F#, | f#",
                "(G++) | g++",
                "12,500 | 12500",
                "see https://tracker.test/browse/OPS-77 | ops-77",
                "OPS-77-related | OPS77",
                "p53-dependent | p53",
                "OPS-77 | 77",
                "工单OPS-77已关闭 | OPS-77",
                "新工厂在苏州市 | 苏州",
                "โรงงานอยู่ที่ขอนแก่น | ขอนแก่น",
                "서울에서 | 서울",
            })
    void aTextIsFoundByWhatPeopleType(String text, String typed) {
        assertThat(isFound(text, typed)).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "F | F#",
                "G++ | G",
                "OPS-778 | OPS-77",
                "OPS-1 and DEV-77 | OPS-77",
                "v2.3.10 | v2.3.1",
                "v23.1 | v2.3.1",
                "rack-10-42 | rack-104-2",
                "10.0.0.12 | 10.0.0.1",
                "j.ann@example.org | ann@example.org",
            })
    void anIdentifierMatchesOnlyItself(String text, String typed) {
        assertThat(isFound(text, typed)).isFalse();
    }

    @Test
    void aFunctionWordInCapitalsIsAnAbbreviation() {
        assertThat(SearchWords.of("I asked IT about it"))
                .extracting(Spelling::slight)
                .containsExactly(true, false, false, true, true);
    }

    @Test
    void aHugeWordOrAnyCharacterIsRead() {
        assertThat(SearchWords.of("a-".repeat(50_000) + "1")).hasSize(1);
        Random random = new Random(7);
        String alphabet = "aZs9.-_@'’+#,\u0301\u00ADーก語²Ⅷ٣ ";
        for (int i = 0; i < 5000; i++) {
            String text = random.ints(8, 0, alphabet.length())
                    .mapToObj(at -> "" + alphabet.charAt(at))
                    .collect(Collectors.joining());
            assertThat(isFound(text, text)).as(text).isTrue();
        }
    }

    private static boolean isFound(String text, String typed) {
        List<String> indexed = SearchWords.of(text).stream()
                .flatMap(word -> word.indexed().stream())
                .toList();
        return SearchWords.of(typed).stream()
                .allMatch(word -> indexed.contains(word.joined())
                        || (indexed.containsAll(word.parts())
                                && (word.code() == null || indexed.contains(word.code()))));
    }
}
