package dev.tieout.review.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Check;
import dev.tieout.Span;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlViewTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT COUNT(id) FROM t   | SELECT COUNT(DISTINCT id) FROM t | COUNT(<ins>DISTINCT</ins> id)
            SELECT a FROM t LIMIT 5   | SELECT a FROM t                  | FROM t <del>LIMIT 5</del>
            WHERE d <= '2025-11-30'   | WHERE d < '2025-12-01'           | d <del>&lt;= '2025-11-30'</del><ins>&lt; '2025-12-01'</ins>
            WHERE s = 'a b'           | WHERE s = 'a  b'                 | <del>'a b'</del><ins>'a  b'</ins>
            SELECT a FROM t           | SELECT   a   FROM t              | the same query again
            """)
    void changesAreShownWordByWord(String before, String after, String shown) {
        assertThat(SqlView.changes(before, after).toString()).contains(shown);
    }

    @Test
    void veryLongQueriesAreNotCompared() {
        assertThat(SqlView.changes("a ".repeat(300_000), "b ".repeat(300_000)).toString())
                .contains("too long to compare");
    }

    @Test
    void faultsThatOverlapMergeAndOneOutOfRangeIsIgnored() {
        List<Check> checks = Stream.of(new Span(1, 3), new Span(2, 4), new Span(5, 99))
                .map(span -> new Check("grain", Check.Outcome.FAIL, null, "", null, span, null))
                .toList();

        assertThat(SqlView.marked("abcdef", checks).toString())
                .contains("a<mark class=\"fault\" title=\"At fault\">bcd</mark>ef<");
    }

    @Test
    void aCharacterThatWouldReorderOrHideTextIsSpelledOut() {
        String sql = "a" + (char) 0x202E + "b" + (char) 0 + "😀";

        assertThat(SqlView.marked(sql, List.of()).toString()).contains("a[U+202E]b[U+0000]😀");
    }
}
