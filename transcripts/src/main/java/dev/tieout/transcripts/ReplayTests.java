package dev.tieout.transcripts;

import dev.tieout.transcripts.report.ReplayWords;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;

/** A replay for a JUnit {@code @TestFactory}. Only this class needs JUnit Jupiter, which the caller supplies. */
public final class ReplayTests {
    private ReplayTests() {}

    /** A test for each question, which fails with its differences. The gate may be closed before they run. */
    public static Stream<DynamicTest> of(Replay replay) {
        return replay.items().stream()
                .map(item -> DynamicTest.dynamicTest(ReplayWords.name(item), () -> {
                    Assumptions.assumeFalse(item.skipped(), ReplayWords.NOTHING_TO_REPLAY);
                    if (!item.differences().isEmpty()) {
                        Assertions.fail(ReplayWords.differences(item));
                    }
                }));
    }
}
