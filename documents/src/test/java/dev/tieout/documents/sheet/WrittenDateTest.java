package dev.tieout.documents.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrittenDateTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-01-31 | MONTH_FIRST | 2024-01-31
            2024/1/5 | DAY_FIRST | 2024-01-05
            01/02/2024 | DAY_FIRST | 2024-02-01
            01/02/2024 | MONTH_FIRST | 2024-01-02
            01/02/2024 | YEAR_FIRST |
            31.01.2024 | MONTH_FIRST |
            24-01-31 | YEAR_FIRST | 2024-01-31
            31-Jan-50 | DAY_FIRST | 1950-01-31
            31-Jan-49 | MONTH_FIRST | 2049-01-31
            31JAN2024 | YEAR_FIRST | 2024-01-31
            Sept. 3, 2024 | DAY_FIRST | 2024-09-03
            Monday, January 1st, 2024 | DAY_FIRST | 2024-01-01
            1/31/2024 12:05 AM | MONTH_FIRST | 2024-01-31 00:05:00
            1/31/2024 1:05:09 pm | MONTH_FIRST | 2024-01-31 13:05:09
            2024-01-31T23:59:59.120+0530 | DAY_FIRST | 2024-01-31 23:59:59.12+05:30
            2024-01-31 10:00:00.000 UTC | DAY_FIRST | 2024-01-31 10:00:00Z
            2024-01-31 00:00:00 | DAY_FIRST | 2024-01-31
            2023-02-29 | DAY_FIRST |
            2024-01-31 25:00 | DAY_FIRST |
            2024-01-31 24:00:00 | DAY_FIRST |
            2024-01-31 23:59:59 | DAY_FIRST | 2024-01-31 23:59:59
            12 Boxes 2024 | DAY_FIRST |
            1.2.3 | DAY_FIRST |
            """)
    void givesIsoText(String text, DateOrder order, String iso) {
        WrittenDate date = WrittenDate.parse(text);
        assertThat(date == null ? null : date.iso(order, 1950, date.hasTime())).isEqualTo(iso);
    }
}
