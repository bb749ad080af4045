package dev.tieout.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PeriodTest {
    @ParameterizedTest
    @CsvSource({
        "2025, 1 January to 31 December 2025",
        "2025-h2, 1 July to 31 December 2025",
        "2026-Q1, 1 January to 31 March 2026",
        "' 2025-11 ', 1 to 30 November 2025",
        "2024-02, 1 to 29 February 2024",
        "2025-11-03, 3 November 2025",
        "2025-11-01..2025-11-15, 1 to 15 November 2025",
        "2025-11-03..2025-11-03, 3 November 2025",
        "2025-Q4 .. 2026-03, 1 October 2025 to 31 March 2026",
        "2024-11-01..2025-11-01, 1 November 2024 to 1 November 2025",
        "FY2026, 1 January to 31 December 2026"
    })
    void readsEachForm(String text, String words) {
        assertThat(Period.parse(text, CalendarRules.standard()).inWords()).isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource({
        "FY2026, JULY, true, 2025-07-01, 2026-07-01",
        "fy26, JULY, true, 2025-07-01, 2026-07-01",
        "FY2026, JULY, false, 2026-07-01, 2027-07-01",
        "FY2026, JANUARY, false, 2026-01-01, 2027-01-01",
        "FY2026-Q1, OCTOBER, true, 2025-10-01, 2026-01-01",
        "FY2026-Q4, FEBRUARY, false, 2026-11-01, 2027-02-01",
        "FY2026-H2, APRIL, true, 2025-10-01, 2026-04-01",
        "2026-Q1, JULY, true, 2026-01-01, 2026-04-01"
    })
    void followsTheFiscalYearOnlyAfterFy(String text, Month starts, boolean byEnd, LocalDate start, LocalDate end) {
        CalendarRules calendar = new CalendarRules(starts, byEnd, DayOfWeek.MONDAY, ZoneOffset.UTC, null);

        assertThat(Period.parse(text, calendar)).isEqualTo(new Period(start, end));
    }

    @ParameterizedTest
    @CsvSource({
        "FY2023, 445, 29 January 2023 to 3 February 2024",
        "FY2024, 445, 4 February 2024 to 1 February 2025",
        "FY2023-Q1, 445, 29 January to 29 April 2023",
        "FY2023-Q4, 454, 29 October 2023 to 3 February 2024",
        "FY2023-P02, 445, 26 February to 25 March 2023",
        "FY2023-P02, 454, 26 February to 1 April 2023",
        "FY2023-P1, 544, 29 January to 4 March 2023",
        "FY2023-P12, 445, 24 December 2023 to 3 February 2024",
        "2023-02, 445, 1 to 28 February 2023"
    })
    void followsACalendarOfWeeks(String text, String pattern, String words) {
        List<Integer> weeks = pattern.chars().mapToObj(digit -> digit - '0').toList();
        CalendarRules calendar =
                new CalendarRules(Month.FEBRUARY, false, DayOfWeek.SUNDAY, ZoneOffset.UTC, null, weeks);

        assertThat(Period.parse(text, calendar).inWords()).isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource({
        "2025-02-29, February 2025 has 28 days",
        "2025-13, months run from 01 to 12",
        "2025-Q5, Q1 to Q4",
        "FY2025-Q0, Q1 to Q4",
        "2025-H3, H1 and H2",
        "9999, years run from",
        "2025-11-15..2025-11-01, runs backwards",
        "2025-11-02..2025-11-01, runs backwards",
        "03/04/2026, is not a period",
        "2025.., is not a period",
        "2024..2025..2026, is not a period",
        "'', is not a period"
    })
    void namesWhatIsWrong(String text, String cause) {
        assertThatThrownBy(() -> Period.parse(text, CalendarRules.standard()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(text, cause);
    }
}
