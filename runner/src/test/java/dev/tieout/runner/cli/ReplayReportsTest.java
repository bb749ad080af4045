package dev.tieout.runner.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.Gate;
import dev.tieout.Question;
import dev.tieout.Reading;
import dev.tieout.runner.Cli;
import dev.tieout.transcripts.Replay;
import dev.tieout.transcripts.ReplayTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class ReplayReportsTest {
    private static final String MARKUP = "<img src=x> ]]> & \"a|b\" *c* [d](https://e.example) @finance\n# \033[2J";

    @TempDir
    Path folder;

    private Recording recording;

    @BeforeEach
    void recordAndRestate() throws IOException, SQLException {
        recording = new Recording(folder);
        try (Gate gate = recording.open()) {
            Reading read = gate.read(Recording.gmv());
            recording.ask(
                    gate,
                    "gmv",
                    new Reading(
                            Question.of(MARKUP),
                            read.binding(),
                            read.control(),
                            read.period(),
                            null,
                            null,
                            null,
                            "",
                            List.of(),
                            List.of()));
        }
        recording.ask("fees", Recording.fees(), Recording.FEES_ONCE);
        recording.ask("fees", Recording.fees(), Recording.FEES_ONCE);
        recording.ask("staff", Question.of("How many staff do we employ?"), "NOT_IN_DATA");
        recording.restateByTwoCents();
    }

    @Test
    void junitXmlHasACaseForEachQuestionAndKeepsTextAsText() throws Exception {
        Cli.Result result = recording.replay("--junit", "reports/replay.xml");
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).doesNotContain("\033");
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("reports/replay.xml").toFile())
                .getDocumentElement();
        assertThat(List.of("tests", "failures", "skipped"))
                .map(suite::getAttribute)
                .containsExactly("4", "1", "1");
        NodeList cases = suite.getElementsByTagName("testcase");
        assertThat(IntStream.range(0, 4).mapToObj(index -> ((Element) cases.item(index)).getAttribute("name")))
                .doesNotHaveDuplicates()
                .startsWith("gmv: " + MARKUP.replace("\n", " ").replace("\033", "<U+001B>"));
        Element failure = (Element) suite.getElementsByTagName("failure").item(0);
        assertThat(failure.getAttribute("type")).isEqualTo("data");
        assertThat(failure.getTextContent()).endsWith("a gap of +0.02.");
    }

    @Test
    void markdownHasARowForEachDifferenceAndKeepsTextAsText() throws IOException {
        recording.replay("--markdown", "summary");
        List<String> lines = Files.readAllLines(folder.resolve("summary"));
        assertThat(lines).hasSize(7).startsWith("## Tieout replay: failed");
        assertThat(lines.get(6))
                .startsWith(
                        "| gmv: &lt;img src=x&gt; \\]\\]&gt; &amp; \"a\\|b\" \\*c\\* \\[d\\](https\\://e.example) @&#8203;finance \\#&#8203; &lt;U+001B&gt;\\[2J |  | **data** | ");
        recording.replay("--markdown", "summary", "--compare", "labels");
        assertThat(folder.resolve("summary"))
                .content()
                .startsWith("## Tieout replay: passed")
                .doesNotContain("|");
    }

    @Test
    void dynamicTestsFailPassAndSkipAfterTheGateIsClosed() throws Throwable {
        List<DynamicTest> tests;
        try (Gate gate = recording.open()) {
            tests = ReplayTests.of(Replay.run(recording.file, gate)).toList();
        }
        assertThat(tests).hasSize(4);
        assertThatThrownBy(tests.get(0).getExecutable()::execute)
                .isInstanceOf(AssertionFailedError.class)
                .hasMessageStartingWith("data: The control's figure was");
        tests.get(1).getExecutable().execute();
        assertThatThrownBy(tests.get(3).getExecutable()::execute).isInstanceOf(TestAbortedException.class);
    }
}
