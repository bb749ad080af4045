package dev.tieout.registry;

import static dev.tieout.registry.Registries.METRIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.registry.signing.Signer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SignerTest {
    private static final Metric.Signature SIGNATURE = new Metric.Signature("Finance", LocalDate.of(2026, 7, 1), "1e3");
    private static final String BLOCK = "  signed:\n    by: \"Finance\"\n    on: 2026-07-01\n    digest: \"1e3\"\n";
    private static final String FLOW = "{by: \"Finance\", on: 2026-07-01, digest: \"1e3\"}";
    private static final String NEXT = "\n# The next one\n" + METRIC.replace("gmv", "net");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "  unit: USD   # 💶 soon\n",
                "  trap: |\n    One 💶\n    # no comment\n",
                "  trap: >+\n    One\n",
                "  trap: one\n    two\n",
                "  trap:\n",
                "  aliases:\n  - a\n  - b # last\n",
                "  aliases: [a,\n    b\n    ] # end\n",
                "  grain: &g x\n  unit: *g\n"
            })
    void addsTheEntryAfterTheLastValue(String last) throws IOException {
        for (String newLine : List.of("\n", "\r\n")) {
            assertThat(signed((METRIC + last + NEXT).replace("\n", newLine)))
                    .isEqualTo((METRIC + last + BLOCK + NEXT).replace("\n", newLine));
            assertThat(signed((METRIC + last).strip().replace("\n", newLine)))
                    .isEqualTo((METRIC + last + BLOCK).strip().replace("\n", newLine));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"}]", ", }]", " # why\n }]"})
    void addsToAFlowMap(String close) throws IOException {
        String open = "metrics: [{name: gmv, owner: o, definition: d, control_sql: SELECT 1";

        assertThat(signed(open + close)).isEqualTo(open + ", signed: " + FLOW + close);
    }

    @Test
    void replacesOnlyTheValuesOfAnOldSignature() throws IOException {
        String entry =
                "  signed: # audit\n      digest: %s # 💶\n      # the close\n      on: %s\n      by: Finance\n  unit: USD\n";

        assertThat(signed(METRIC + entry.formatted("old", "2025-01-01")))
                .isEqualTo(METRIC + entry.formatted("\"1e3\"", "2026-07-01"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " null", " {by: Audit, on: 2025-01-01, digest: old}", " *other"})
    void replacesAnEntryOnOneLine(String old) throws IOException {
        String start = NEXT + "  signed: &other {by: Audit, on: 2025-01-01, digest: a}\n" + METRIC + "  signed:";

        assertThat(signed(start + old + " # keep\n")).isEqualTo(start + " " + FLOW + " # keep\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"registry.yaml", "minimal-registry.yaml"})
    void signsEveryMetricOfASampleByAddingLines(String sample) throws IOException {
        Path original = Path.of("src/test/resources", sample);
        Path file = Files.copy(original, folder.resolve(sample));

        Registry.load(file).metrics().forEach(metric -> Signer.sign(file, metric.name(), SIGNATURE));

        assertThat(Registry.load(file).metrics()).extracting(Metric::signed).containsOnly(SIGNATURE);
        assertThat(Files.readString(file).replaceAll("(?m)^ +(signed|by|on|digest):.*\\R", ""))
                .isEqualTo(Files.readString(original));
    }

    @ParameterizedTest
    @ValueSource(strings = {"no", "R&D: \"Ops\" #1 \\ $1", "a\n  owner: b", "Trésorerie 💶 \u001b\u0085\u2028x"})
    void theSignerStaysText(String by) {
        Path file = Registries.write(folder, METRIC);
        Metric.Signature signature = new Metric.Signature(by, SIGNATURE.on(), "a");

        Signer.sign(file, "gmv", signature);

        assertThat(Registry.load(file).metric("gmv").signed()).isEqualTo(signature);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void keepsTheEncoding(String charset) throws IOException {
        Path file = Files.write(folder.resolve("r.yaml"), ("\uFEFF" + METRIC).getBytes(charset));

        Signer.sign(file, "gmv", SIGNATURE);

        assertThat(file).hasBinaryContent(("\uFEFF" + METRIC + BLOCK).getBytes(charset));
    }

    @Test
    void followsALinkAndKeepsPermissions() throws IOException {
        assumeTrue(
                folder.getFileSystem().supportedFileAttributeViews().contains("posix"), "Skipped: needs POSIX files");
        Path file = Files.setPosixFilePermissions(
                Registries.write(folder, METRIC), PosixFilePermissions.fromString("rw-rw----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.yaml"), file.getFileName());

        Signer.sign(link, "gmv", SIGNATURE);

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent(METRIC + BLOCK);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-rw----");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("r.yaml", "link.yaml", ".r.yaml.lock");
    }

    @Test
    void refusesAReadOnlyFile() {
        Path file = Registries.write(folder, METRIC);
        assumeTrue(file.toFile().setReadOnly() && !Files.isWritable(file), "Skipped: this user may write any file");

        assertThatThrownBy(() -> Signer.sign(file, "gmv", SIGNATURE)).hasMessageContaining("Check its permissions");
        assertThat(file).hasContent(METRIC);
    }

    @Test
    void refusesToChangeWhatAnotherMetricShares() {
        String yaml =
                METRIC + "  signed: {by: &who Audit, on: 2025-01-01, digest: a}\n" + NEXT.replace("Finance", "*who");
        Path file = Registries.write(folder, yaml);

        assertThatThrownBy(() -> Signer.sign(file, "gmv", SIGNATURE))
                .hasMessageContaining("without changing something else");
        assertThatThrownBy(() -> Signer.sign(file, "gvm", SIGNATURE)).hasMessageContaining("Did you mean 'gmv'");
        assertThatThrownBy(() -> Signer.sign(file, "net", new Metric.Signature(" ", SIGNATURE.on(), "a")))
                .hasMessageContaining("Say who signs");
        assertThat(file).hasContent(yaml);
    }

    private String signed(String yaml) throws IOException {
        Path file = Registries.write(folder, yaml);
        Signer.sign(file, "gmv", SIGNATURE);
        return Files.readString(file);
    }
}
