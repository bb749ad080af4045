package dev.tieout.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.transcripts.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

class ReviewPageInBrowserTest {
    private static final int WIDE = 1280;
    private static final String SHOWN = ".question.shown h3";
    private static Browser browser;

    @TempDir
    Path folder;

    /** Started here and not before all tests, so that each one is reported as skipped where there is no Chromium. */
    @BeforeEach
    void start() {
        if (browser == null) {
            browser = new Browser();
        }
    }

    @AfterEach
    void theConsoleIsSilent() {
        if (browser != null) {
            assertThat(browser.driver.manage().logs().get(LogType.BROWSER).getAll())
                    .isEmpty();
        }
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void theTopSumsUpTheRun() {
        openSmall(WIDE);

        assertThat(browser.texts(".totals b")).containsExactly("2 of 5", "3 of 5", "4 of 8");
        assertThat(browser.texts("#labels li b")).containsExactly("2", "2", "1", "0", "0");
        assertThat(browser.texts("#rejections li b")).containsExactly("0", "0", "2", "1", "1", "0");
        assertThat(browser.texts(".misses .off")).containsExactly("$12.00 too high", "16.4% too high", "3.8% too low");
        assertThat(browser.texts("#recurring li"))
                .containsExactly("How many merchants sold in November 2025? and 1 other wording or period 2");
        assertThat(browser.find(".notice").getText())
                .startsWith("Scripted replies. No language model wrote the replies to 2 of these");
        assertThat(browser.count(".alarm")).isZero();
        assertThat(browser.driver.executeScript("return performance.getEntriesByType('resource').length"))
                .isEqualTo(0L);
    }

    @Test
    void aQuestionShowsItsWorkings() {
        openSmall(WIDE);

        assertThat(browser.find("#question-1 .facts").getText())
                .contains(
                        "The gmv of delivered lines.",
                        "Cancelled lines add to gmv.",
                        "Signed by Finance on 6 October 2025.");
        assertThat(browser.texts("#question-1 mark.fault")).containsExactly("SUM(net_amount)");
        assertThat(browser.texts("#question-1 mark.related")).containsExactly("fact_orders");
        assertThat(browser.texts("#question-1 ins")).containsExactly("status = 'delivered' AND");
        assertThat(browser.texts("#question-1 .rejected .rows td")).containsExactly("$187,412.07", "$161,020.55");
        assertThat(browser.find("#question-1 .gap").getText()).endsWith("a gap of $26,391.52.");
        assertThat(browser.texts("#question-3 .told h5"))
                .containsExactly("WHAT THE MODEL WAS TOLD", "FEEDBACK ON THE LAST ATTEMPT");
    }

    @Test
    void rowsThatDifferComeFirstAndTheRestCanBeOpened() {
        Path file = folder.resolve("transcript.json");
        Transcript.append(file, null, Runs.differingLate());
        open(List.of(file), WIDE);

        assertThat(browser.texts("tbody:first-of-type tr:first-child td"))
                .containsExactly("Shop 31", "$5.00", "Shop 31", "$31.00");
        assertThat(browser.find(".rest tr:last-child").isDisplayed()).isFalse();
        browser.find(".all-rows summary").click();
        assertThat(browser.find(".rest tr:last-child").getText()).isEqualTo("Shop 40 $40.00");
    }

    @Test
    void aFigureIsFoundHoweverItIsTyped() {
        openSmall(WIDE);

        for (String typed : List.of("$161,020.55", "161.020,55", "161021", "161k", "0.16M")) {
            browser.find("[name=search]").clear();
            browser.find("[name=search]").sendKeys(typed);
            assertThat(browser.texts(SHOWN)).as(typed).containsExactly("What was GMV in November 2025?");
        }
    }

    @Test
    void printingTakesEveryQuestionThatMatches() throws IOException {
        open(Runs.large(folder, 6, 10), WIDE);
        assertThat(browser.count(SHOWN)).isEqualTo(50);

        browser.driver.executeScript("dispatchEvent(new Event('beforeprint'))");
        assertThat(browser.count(SHOWN)).isEqualTo(60);
        browser.driver.executeScript("dispatchEvent(new Event('afterprint'))");
        assertThat(browser.count(SHOWN)).isEqualTo(50);
    }

    @ParameterizedTest
    @CsvSource({
        "label, CHECKED, 2",
        "check, period, 1",
        "metric, refunds, 1",
        "metric, (no control), 2",
        "model, ollama:coder, 3"
    })
    void eachFilterNarrowsTheList(String filter, String value, int matches) {
        openSmall(WIDE);

        browser.find("select[name=" + filter + "]")
                .sendKeys(browser.find("option[value='" + value + "']").getText());

        assertThat(browser.texts(SHOWN)).hasSize(matches).doesNotContain("");
    }

    @Test
    void aChartLeadsToItsQuestions() {
        openSmall(WIDE);

        browser.find("#recurring a").click();
        assertThat(browser.texts(SHOWN)).hasSize(2).allMatch(question -> question.contains("merchants"));
        browser.find("#rejections a[data-value=status]").click();
        assertThat(browser.find("#status").getText()).isEqualTo("1 question (check: Status)");
        browser.find("#clear").click();
        assertThat(browser.texts(SHOWN)).hasSize(5);
    }

    @Test
    void itWorksByKeyboardAlone() {
        openSmall(WIDE);

        new Actions(browser.driver).sendKeys("/", "cafe GRAIN/example").perform();
        assertThat(browser.texts(SHOWN)).containsExactly("What were refunds at Café Zoë?");
        // Past four filters, "Clear filters" and "Open all".
        new Actions(browser.driver)
                .sendKeys(Keys.TAB.toString().repeat(7), Keys.ENTER)
                .perform();
        assertThat(browser.count(".question[open]")).isZero();
        new Actions(browser.driver).sendKeys(Keys.TAB, Keys.ENTER).perform();
        assertThat(browser.find("#question-3 .attempt").isDisplayed()).isTrue();
    }

    @Test
    void aPhoneNeedsNoSidewaysScrolling() {
        Path file = Runs.small(folder.resolve("transcript.json"));
        Transcript.append(
                file, null, Runs.mended("W".repeat(200), "m".repeat(200), "grain", "123456789012345.67", "1"));
        open(List.of(file), 360);

        assertThat(browser.driver.executeScript(
                        "return document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                .isEqualTo(0L);
    }

    @Test
    void markupInAnyTextStaysText() {
        String markup = "\"'></noscript></pre></script><em id=\"own\">&amp;</em><!--";
        Path file = folder.resolve("transcript.json");
        for (int i = 0; i < 11; i++) {
            Transcript.append(file, markup, Runs.allOf(markup));
            Transcript.append(file, markup, Runs.unbound(markup, "1"));
        }
        open(List.of(file), WIDE);

        browser.find("#open").click();

        assertThat(browser.count("em, noscript")).isZero();
        assertThat(browser.count(".attempt")).isEqualTo(33);
        for (String question : List.of("#question-1 ", "#question-21 ")) {
            assertThat(Stream.of("h3", ".sentence", ".attempt .sql", ".rows td", "blockquote")
                            .map(part -> browser.find(question + part).getText()))
                    .containsOnly(markup);
        }
    }

    @Test
    void aBrokenChainIsTheFirstThingSaid() throws IOException {
        Path file = Runs.small(folder.resolve("transcript.json"));
        Files.writeString(file, Files.readString(file).replace("17712.26", "17712.28"));
        open(List.of(file), WIDE);

        assertThat(browser.find(".masthead .alarm").getText())
                .contains("changed after it was written", "Question q2 was changed");
        assertThat(browser.count(".intact")).isZero();
        assertThat(browser.texts(".question:has(.edited) h3")).containsExactly("What was revenue in November 2025?");
    }

    @Test
    void printingOpensWhatIsListedAndClosesItAgain() throws IOException {
        open(Runs.large(folder, 1, 12), WIDE);
        browser.driver.executeScript(
                "addEventListener('beforeprint', () => window.printed = document.querySelectorAll('[open] .attempt').length)");

        browser.driver.executeCdpCommand("Page.printToPDF", Map.of());

        assertThat(browser.driver.executeScript("return window.printed")).isEqualTo(24L);
        assertThat(browser.count(".question[open]")).isZero();
    }

    @Test
    void withNoScriptEveryQuestionStillOpens() throws IOException {
        browser.driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
        try {
            open(Runs.large(folder, 1, 12), WIDE);
            browser.find("#question-12 summary").click();

            assertThat(browser.find(".filters").isDisplayed()).isFalse();
            assertThat(browser.texts("#question-12 mark.fault")).containsExactly("SUM(net_amount)");
        } finally {
            browser.driver.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", false));
        }
    }

    @Test
    void ofTenThousandAttemptsOnlyThoseLookedAtAreBuilt() throws IOException {
        Path page = open(Runs.large(folder, 100, 50), WIDE);

        assertThat(browser.texts(".totals b")).contains("5,000 of 10,000");
        assertThat(browser.texts("#first-attempts .bars b")).containsExactly("300", "600", "2,200", "1,900");
        assertThat(browser.texts(".misses tbody th"))
                .hasSize(10)
                .startsWith("What was GMV at merchant50x? 100 times", "What was GMV at merchant49x? 100 times");
        assertThat(browser.find("#status").getText()).isEqualTo("Showing 50 of 5,000 questions");
        assertThat(browser.count(".attempt")).isEqualTo(20);

        browser.find("[name=search]").sendKeys("merchant37x");
        browser.find("#more").click();
        assertThat(browser.find("#status").getText()).isEqualTo("100 questions (search: merchant37x)");

        browser.driver.get(page.toUri() + "#question-5000");
        assertThat(browser.find("#question-5000 .gap").getText()).contains("250.0% too high");
        assertThat(browser.count(".attempt")).isEqualTo(22);
    }

    private void openSmall(int width) {
        open(List.of(Runs.small(folder.resolve("transcript.json"))), width);
    }

    private Path open(List<Path> transcripts, int width) {
        Path page = folder.resolve("review.html");
        ReviewPage.write(transcripts, page);
        browser.open(page, width);
        return page;
    }
}
