package dev.tieout;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** The model-labelled cases of each warehouse. A new case is a few lines in a spellings.sql. */
@Tag("quick")
class GateCasesTest {
    @TestFactory
    Stream<DynamicTest> everrest() {
        return cases(Fixture.EVERREST, "gate-cases.jsonl", "slice-cases.jsonl");
    }

    @TestFactory
    Stream<DynamicTest> billing() {
        return cases(Fixture.BILLING, "gate-cases.jsonl", "more-gate-cases.jsonl");
    }

    @TestFactory
    Stream<DynamicTest> freight() {
        return cases(Fixture.FREIGHT, "gate-cases.jsonl");
    }

    @TestFactory
    Stream<DynamicTest> freightSpellings() {
        return GateCase.fromSql(Fixture.FREIGHT.text("spellings.sql")).stream()
                .map(each -> each.on(Fixture.FREIGHT.gate()));
    }

    @TestFactory
    Stream<DynamicTest> spellings() {
        return GateCase.fromSql(Fixture.EVERREST.text("spellings.sql")).stream()
                .map(each -> each.on(Fixture.EVERREST.gate()));
    }

    private static Stream<DynamicTest> cases(Fixture fixture, String... files) {
        return Stream.of(files)
                .flatMap(file -> GateCase.fromJsonLines(fixture.text(file)).stream())
                .map(each -> each.on(fixture.gate()));
    }
}
