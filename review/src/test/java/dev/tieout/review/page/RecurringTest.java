package dev.tieout.review.page;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecurringTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            What were shipping fees in Q1 2026?  | shipping fee for the last 3 months | true
            Returns on 2025-11-03                | Show me our returns year to date   | true
            Returns in the first quarter of 2026 | returns FY2026                     | true
            Orders per customer                  | Customers per order                | false
            Returns by month                     | Returns by week                    | false
            Returns in the West                  | Returns in the East                | false
            """)
    void questionsThatDifferOnlyInPeriodAndMannerAreOne(String one, String other, boolean same) {
        assertThat(Recurring.subject(one).equals(Recurring.subject(other))).isEqualTo(same);
    }
}
