package dev.tieout.documents.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmountTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1200 | 1200 | 1200
            -2.55 | -2.55 |
            .5 | 0.5 |
            12,5 | | 12.5
            1.234 | 1.234 | 1234
            1,234 | 1234 | 1.234
            0.125 | 0.125 |
            1234.567 | 1234.567 |
            $1,200 | 1200 |
            $1,200.00 | 1200.00 |
            (200.50) | -200.50 |
            $ (200.50) | -200.50 |
            -$5 | -5 | -5
            200.50- | -200.50 |
            −7 | -7 | -7
            １２.５ | 12.5 |
            1.234,50 € | | 1234.50
            1 234,5 | | 1234.5
            CHF 1'234.50 | 1234.50 |
            12,34,567.00 | 1234567.00 |
            12 EUR | 12 | 12
            12.50 MAD | 12.50 |
            100 kr | 100 | 100
            $ - | 0 | 0
            (12.5%) | -0.125 |
            $1.2M | 1.2E+6 |
            3 billion USD | 3E+9 | 3E+9
            1.2005E+03 | 1200.5 |
            12345678901234567890.5 | 12345678901234567890.5 |
            1,23,4 | |
            1.2.3 | |
            12E3 | |
            (5 | |
            -(5) | |
            $5% | |
            TOP 10 | |
            USD-100 | |
            2024-01 | |
            - | |
            NaN | |
            """)
    void readsUnderEachMark(String text, BigDecimal underPoint, BigDecimal underComma) {
        assertThat(value(text, DecimalMark.POINT)).isEqualTo(underPoint);
        assertThat(value(text, DecimalMark.COMMA)).isEqualTo(underComma);
    }

    @ParameterizedTest
    @CsvSource({"$1.2M,1249999,true", "$1.2M,1250001,false", "$1.20M,1249999,false", "12.5%,0.1254,true", "7,7.6,false"
    })
    void agreesToThePrecisionThatWasWritten(String text, BigDecimal figure, boolean agrees) {
        assertThat(Amount.parse(text, DecimalMark.POINT).agreesWith(figure)).isEqualTo(agrees);
    }

    @Test
    void readsBackWhatTheJdkWritesInOtherLocales() {
        Random random = new Random(6);
        for (int round = 0; round < 500; round++) {
            BigDecimal amount = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), 2);
            assertThat(value(String.format(Locale.US, "%(,.2f", amount), DecimalMark.POINT))
                    .isEqualTo(amount);
            for (Locale locale : List.of(Locale.GERMANY, Locale.FRANCE)) {
                assertThat(value(Cells.tidy(String.format(locale, "%,.2f", amount)), DecimalMark.COMMA))
                        .isEqualTo(amount);
            }
        }
    }

    @Test
    void survivesAnyText() {
        Random random = new Random(8);
        String alphabet = "0011925.,,' -+()$€%eEMk/:T";
        for (int round = 0; round < 20_000; round++) {
            String text = random.ints(1 + random.nextInt(10), 0, alphabet.length())
                    .mapToObj(index -> alphabet.substring(index, index + 1))
                    .collect(Collectors.joining());
            boolean isAmount = value(text, DecimalMark.POINT) != null | value(text, DecimalMark.COMMA) != null;
            assertThat(isAmount & WrittenDate.parse(text) != null).as(text).isFalse();
        }
    }

    private static BigDecimal value(String text, DecimalMark mark) {
        Amount amount = Amount.parse(text, mark);
        return amount == null ? null : amount.value();
    }
}
