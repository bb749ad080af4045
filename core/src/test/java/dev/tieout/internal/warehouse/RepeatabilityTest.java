package dev.tieout.internal.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepeatabilityTest {
    @ParameterizedTest
    @ValueSource(strings = {"date('NOW')", "Current_Date", "LOCALTIMESTAMP", "randomblob(4)", "age(paid)", "uuid( )"})
    void theClockAndChanceMayVary(String value) {
        assertThat(Repeatability.mayVary("SELECT " + value + " FROM t")).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"known", "average", "agent", "is_current_row", "ROW_NUMBER ( ) OVER ()", "dense_rank()"})
    void theirLookAlikesDoNot(String value) {
        assertThat(Repeatability.mayVary("SELECT " + value + " FROM t")).isFalse();
    }
}
