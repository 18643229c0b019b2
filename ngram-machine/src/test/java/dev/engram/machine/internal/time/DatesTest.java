package dev.engram.machine.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
    /** A Wednesday. */
    private static final LocalDate TODAY = LocalDate.of(2025, 1, 15);

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "The kiln cracked yesterday.                  | 14 January 2025                     | 2025-01-14 | 1",
                "We fire it the day after tomorrow.           | 17 January 2025                     | 2025-01-17 | 1",
                "It cooled last Friday.                       | Friday 10 January 2025              | 2025-01-10 | 1",
                "It cooled last Wednesday.                    | Wednesday 8 January 2025            | 2025-01-08 | 1",
                "We glazed them on Monday.                    | Monday 13 January 2025              | 2025-01-13 | 1",
                "The firing is booked for Monday.             | Monday 20 January 2025              | 2025-01-20 | 1",
                "I learned to throw two years ago.            | 2023                                | 2023-01-01 | 365",
                "The wheel came last month.                   | December 2024                       | 2024-12-01 | 31",
                "The clay came last week.                     | the week before 15 January 2025     | 2025-01-06 | 7",
                "We dug it this weekend and were sore.        | the weekend before 15 January 2025  | 2025-01-11 | 2",
                "It rained a few days ago.                    | a few days before 15 January 2025   | 2025-01-10 | 4",
                "It will be dry in three days.                | 18 January 2025                     | 2025-01-18 | 1",
                "The shop opened on 1 June.                   | 1 June 2024                         | 2024-06-01 | 1",
                "The shop will open on June 1st.              | 1 June 2025                         | 2025-06-01 | 1",
                "We closed in March.                          | March 2024                          | 2024-03-01 | 31",
                "We closed last summer.                       | summer 2024                         | 2024-06-01 | 92",
                "Sold on Tuesday, the 3rd of Sept. 2019.      | 3 September 2019                    | 2019-09-03 | 1",
                "Logged 2024-02-29T10:00:00Z                  | 29 February 2024                    | 2024-02-29 | 1",
                "It was built in 1874.                        | 1874                                | 1874-01-01 | 365",
            })
    void aDateIsResolvedAsExactlyAsItWasSaid(String sentence, String text, LocalDate start, int days) {
        assertThat(Dates.in(sentence, TODAY))
                .map(DateMention::days)
                .containsExactly(new Days(start, start.plusDays(days), text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "May I march with June?",
                "Give it to April.",
                "It costs 2019 pounds, or 2019.50.",
                "See KILN-2019 and 03/04/2026.",
                "In the last week of firing it ran in three days.",
                "Due on 30 February.",
                "Due on 2025-13-45.",
                "Today's menu"
            })
    void wordsThatOnlyLookLikeDatesAreNone(String sentence) {
        assertThat(Dates.in(sentence, TODAY)).isEmpty();
    }

    @Test
    void aPrepositionSaysWhetherADatePlacesItsSentence() {
        assertThat(Dates.in("From 1 June it is closed on 4 June, until 9 June.", TODAY))
                .map(date -> date.begins() + " " + date.places())
                .containsExactly("true true", "false true", "false false");
    }

    @Test
    void anyWordsOnAnyDayGiveMentionsThatLieApartWithinTheText() {
        List<String> words = List.of(
                "on in last next this 29 31 0 999 a few two February may Sept Friday week weekend years ago 2024 2024-02-30 summer will was the , ."
                        .split(" "));
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            String text = random.ints(6, 0, words.size()).mapToObj(words::get).collect(Collectors.joining(" "));
            int end = 0;
            for (DateMention date : Dates.in(text, TODAY.plusDays(random.nextInt(1500)))) {
                assertThat(date.start()).as(text).isBetween(end, text.length());
                assertThat(date.days().length()).as(text).isPositive();
                end = date.end();
            }
        }
    }
}
