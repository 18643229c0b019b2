package dev.engram.ingest.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrittenDateTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[1.4.0] - 2024-02-29 | 2024-02-29",
                "Committee, Tuesday 3rd of June 2025 | 2025-06-03",
                "v2 (Sept. 9, 2023) | 2023-09-09",
                "minutes_20250131 | 2025-01-31",
                "2025-01-31T0900 | 2025-01-31",
                "2025-04 | 2025-04-01",
                "Weekly check-in 2025-03-01 | 2025-03-01",
                "October 2022 | 2022-10-01",
                "07.03.2025 | 2025-03-07",
                "3/14/2025 | 2025-03-14",
                "03/04/2025 |",
                "2025-02-30 |",
                "Rules in force since 1 May 2021 |",
                "2024-01-01 to 2024-06-30 |",
                "INV-2024-03 |",
                "build 120250131 |",
                "Plan for 2026 |",
            })
    void aDateIsFoundWhereItDatesTheWords(String words, LocalDate date) {
        assertThat(WrittenDate.in(words, null)).isEqualTo(Optional.ofNullable(date));
    }
}
