package dev.engram.machine.internal.program;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmountsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1998              | 2004               | -1
            4 May 1998        | March 1998         | 1
            in 1931           | October 14, 1930   | 1
            3 March           | 12 April           | -1
            1998              | May 1998           | 0
            640 people        | 90                 | 1
            1,200 seats       | 950 seats          | 1
            2.5 million       | 900,000            | 1
            $40k              | $52,000            | -1
            -3 degrees        | 2 degrees          | -1
            twelve            | 9                  | 1
            three hundred     | 9                  | 0
            5 miles           | 6 km               | 0
            $5                | €6                 | 0
            7                 | 7                  | 0
            many              | 3                  | 0
            """)
    void onlyWhatIsSurelyLessOrEarlierIsSo(String one, String other, int sign) {
        assertThat(Integer.signum(Amounts.compare(one, other))).isEqualTo(sign);
        assertThat(Integer.signum(Amounts.compare(other, one))).isEqualTo(-sign);
    }
}
