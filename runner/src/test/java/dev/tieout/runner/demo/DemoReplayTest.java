package dev.tieout.runner.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Gate;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Registry;
import dev.tieout.registry.signing.Signer;
import dev.tieout.transcripts.Replay;
import dev.tieout.transcripts.ReplayTests;
import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** If a change is meant, record anew: {@code ./tieout demo && cp demo-out/transcript.json transcripts/demo.json}. */
@Tag("quick")
class DemoReplayTest {
    private static final Path TRANSCRIPT = Path.of("../transcripts/demo.json");

    @TestFactory
    Stream<DynamicTest> theRecordedDemoStillHolds(@TempDir Path folder) throws IOException {
        Path warehouse = folder.resolve(DemoFolder.WAREHOUSE);
        Path registry = folder.resolve(DemoFolder.REGISTRY);
        Everrest.write(warehouse, Everrest.ORDERS, Everrest.SEED);
        Everrest.writeRegistry(registry);
        try (Gate unsigned = Gate.open(Registry.load(registry), warehouse.toString())) {
            for (Metric metric : unsigned.registry().metrics()) {
                String digest = unsigned.control(metric).digest();
                Signer.sign(registry, metric.name(), new Metric.Signature("Finance", Everrest.DAY_AFTER, digest));
            }
        }
        try (Gate gate = Gate.open(Registry.load(registry), warehouse.toString())) {
            return ReplayTests.of(Replay.run(TRANSCRIPT, gate));
        }
    }

    @Test
    void theRecordHoldsTheDemosOwnQueries() {
        assertThat(Transcript.read(TRANSCRIPT).entries())
                .flatMap(entry -> entry.answer().attempts())
                .map(attempt -> attempt.verdict().sql())
                .isEqualTo(DemoQuestion.ALL.stream()
                        .flatMap(question -> Stream.of(question.trapped(), question.mended()))
                        .toList());
    }
}
