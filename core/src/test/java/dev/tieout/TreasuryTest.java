package dev.tieout;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The mistakes of ledger SQL, each beside its right twins. */
class TreasuryTest {
    @TestFactory
    Stream<DynamicTest> cases() {
        return GateCase.fromSql(Fixture.TREASURY.text("cases.sql")).stream()
                .map(each -> each.on(Fixture.TREASURY.gate()));
    }
}
