package dev.engram.machine.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamedDatesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "What was planted in May? | #m5",
                "What happened on 3rd of March, 2024? | #m2024-3 #d3-3",
                "Who came on Sept. 21? | #m9 #d9-21",
                "The entry for 2025-11-04 | #m2025-11 #d11-4",
                "Which harvest was in 2019? | #y2019",
                "The 2019 budget | ''",
                "May I march with June? | ''",
                "Who closed OPS-2019? | ''",
            })
    void aQuestionNamesItsDates(String question, String cues) {
        NamedDates dates = NamedDates.in(question);

        assertThat(Stream.of(dates.periods(), dates.days())
                        .flatMap(List::stream)
                        .collect(Collectors.joining(" ")))
                .isEqualTo(cues);
    }
}
