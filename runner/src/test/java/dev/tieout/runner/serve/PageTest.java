package dev.tieout.runner.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.runner.Cli;
import dev.tieout.runner.dashboard.Images;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;

/** The web app in headless Chromium. Its screenshots are left in target/. */
@ParameterizedClass
@EnumSource(Warehouse.class)
class PageTest {
    private static final String MARKUP = "<img src=x onerror=document.title='run'>";

    @Parameter
    Warehouse warehouse;

    private ChromeDriver browser;

    @BeforeEach
    void startBrowser() {
        assumeTrue(
                onPath("chromium").isPresent() && onPath("chromedriver").isPresent(),
                "Skipped: chromium and chromedriver are not on the PATH.");
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium").orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver").orElseThrow())
                        .build(),
                options);
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(60));
    }

    @AfterEach
    void stopBrowser() {
        Optional.ofNullable(browser).ifPresent(ChromeDriver::quit);
    }

    private static Optional<File> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(place -> new File(place, program))
                .filter(File::canExecute)
                .findFirst();
    }

    @Test
    void aPersonAsksReviewsEditsAndBrowses(@TempDir Path folder) throws IOException {
        try (Site site = new Site(folder, warehouse, Site::forgetful, null)) {
            resize(1200, 1150);
            browser.get(site.url("/"));
            find("#naming:not([hidden]) input").sendKeys("Treasury", Keys.ENTER);
            find("#user:not([hidden])");
            find("#question").sendKeys("What was GMV?", Keys.ENTER);
            new Actions(browser)
                    .doubleClick(find("[data-place='1/q1'] [data-question]"))
                    .perform();
            assertThat(find("[data-place='1/q2'] summary").getText()).contains("VERIFIED");
            find("#question").sendKeys("What was GMV in November 2025?", Keys.ENTER);
            find("[data-place='1/q3'] summary").click();
            assertThat(find("[data-place='1/q3']").getText()).contains("Attempt 1", "status/missing", "Attempt 2");
            photograph("serve-wide");

            find("[data-place='1/q3'] .mark input").sendKeys(MARKUP, Keys.ENTER);
            assertThat(find("[data-place='1/q3'] .mark.saved li").getText())
                    .contains("Note by Treasury (self-declared)", MARKUP);
            find("[data-place='1/q3'] .mark [value=right]").click();
            assertThat(find("[data-place='1/q3'] .mark li + li").getText()).startsWith("Marked right by Treasury");
            find("[data-place='1/q3'] textarea").clear();
            find("[data-place='1/q3'] textarea").sendKeys(Cli.GMV.replace("SELECT", "SELECT /* <b> */"));
            find("[data-place='1/q3'] .editor button").click();
            assertThat(find("[data-place='1/q4'] summary").getText()).contains("VERIFIED", "written by a person");
            find("#question").sendKeys(MARKUP, Keys.ENTER);
            assertThat(find("[data-place='1/q5'] h3").getText()).isEqualTo(MARKUP);
            find("#question").sendKeys("Why did GMV drop in January 2026?", Keys.ENTER);
            assertThat(find("[data-place='1/q6']").getText()).contains("fell by");

            browser.navigate().refresh();
            assertThat(find("#answers [data-place='1/q6']").getText()).contains("fell by");
            assertThat(browser.findElements(By.cssSelector("#answers > article")))
                    .hasSize(6);
            find("[data-place='1/q6'] .sharing a").click();
            assertThat(find("#answer:not([hidden]) .tables").getText()).contains("Before", "Change");

            resize(390, 900);
            assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                    .isEqualTo(true);
            photograph("serve-narrow");
            find("[href='#log']").click();
            find("#log [data-place='1/q3'] summary").click();
            find("#log [data-place='1/q3'] .opener").click();
            assertThat(find("#log [data-place='1/q3'] .marks p").getText()).isEqualTo(MARKUP);
            find("[href='#registry']").click();
            assertThat(find(".metrics").getText()).contains("Platform net revenue", "11 percent take rate");
            assertThat(browser.getTitle()).isEqualTo("Tieout");
        }
    }

    @Test
    void aPersonUnlocksAnalysesAndShowsAPicture(@TempDir Path folder) throws IOException {
        try (Site site = new Site(folder, warehouse, Site::forgetful, "sixteen-characters-or-more")) {
            resize(1200, 1150);
            browser.get(site.url("/"));
            find("#unlock:not([hidden]) input").sendKeys("sixteen→characters", Keys.ENTER);
            assertThat(find("#problem:not([hidden])").getText()).contains("Copy it again");
            find("#unlock:not([hidden]) input").sendKeys("“sixteen-characters-or-more” ", Keys.ENTER);
            find("#start [data-question^=Why]").click();
            assertThat(find("#answers [data-place='1/q1'] .chart img").getDomAttribute("alt"))
                    .contains("VERIFIED");
            assertThat(browser.executeScript(
                            "return document.querySelector('.chart img').decode().then(() => 'drawn')"))
                    .isEqualTo("drawn");
            find("#question").sendKeys("Weekly briefing", Keys.ENTER);
            assertThat(find("#answers .tables:has(th:nth-child(6))").getText())
                    .contains("Four-week average", "Order count");

            find("#files")
                    .sendKeys(Files.writeString(folder.resolve("notes.png"), "text")
                            .toString());
            assertThat(find("#problem:not([hidden])").getText()).contains("notes.png is not a PNG");
            find("#files")
                    .sendKeys(Files.write(folder.resolve("board.png"), Images.of("png", 300, 200))
                            .toString());
            find(".picture");
            find("#question").sendKeys("Is this right?", Keys.ENTER);
            assertThat(find(".restated + article").getText())
                    .contains("VERIFIED")
                    .doesNotContain("1.2M");
            assertThat(find(".restated").getText())
                    .contains("<i>GMV</i> in board.png", "What was GMV in November 2025?", "DIFFERS", "too high");
            photograph("serve-picture");

            find("[href='#log']").click();
            find("#entries article");
            find("#search [value=unreviewed]").click();
            assertThat(find("#entries article:only-of-type").getText()).contains("What was GMV in November 2025?");
        }
    }

    @Test
    void aPersonOpensAStatementTiesOutAMemoAndReadsTheTies(@TempDir Path folder)
            throws IOException, SQLException, InterruptedException {
        try (Site site = Site.ofLedger(folder, warehouse)) {
            double rent = site.cli.figure(
                    "ledger.db",
                    "SELECT SUM(debit - credit) FROM journal_lines JOIN journals USING (journal_id) WHERE account_id = 6200"
                            + " AND status = 'posted' AND posted_on BETWEEN '2026-01-01' AND '2026-03-31'");
            browser.executeCdpCommand(
                    "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
            resize(1200, 1500);
            browser.get(site.url("/"));
            find("#question").sendKeys("Show me the P&L for Q1 2026 against budget", Keys.ENTER);
            assertThat(find("#answers .figures .total").getText()).startsWith("Gross profit");
            find("#answers .figures .favourable");
            browser.findElement(By.xpath("//tr[td='Operating expenses']//button"))
                    .click();
            find(".drill article");
            browser.findElement(By.xpath("//button[.='By account']")).click();
            browser.findElement(By.xpath("//*[@class='drill']//tr[td='Rent']//button"))
                    .click();
            find(".drill .drill [data-opens=rows]").click();
            assertThat(find(".behind p").getText())
                    .contains("add up to " + Cli.dollars(rent) + ", which is the figure");
            photograph("serve-statement");
            find(".behind [data-opens=file]").click();
            assertThat(downloaded(folder.resolve("rows.xlsx"))).isNotEmptyFile();

            resize(390, 900);
            assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                    .isEqualTo(true);
            assertThat(browser.executeScript("return [...document.querySelectorAll('#answers .figures > .rows')]"
                            + ".map(table => table.scrollWidth - table.clientWidth)"))
                    .as("the width of each table that is out of sight")
                    .asInstanceOf(InstanceOfAssertFactories.LIST)
                    .containsOnly(0L);
            find("[href='#pack']").click();
            Path memo = folder.resolve("memo.docx");
            try (XWPFDocument document = new XWPFDocument();
                    OutputStream out = Files.newOutputStream(memo)) {
                document.createParagraph()
                        .createRun()
                        .setText("Spend on rent was " + Cli.dollars(rent) + " in Q1 2026. Revenue was $1 in Q1 2026. "
                                + MARKUP);
                document.write(out);
            }
            find("#tying [type=file]").sendKeys(memo.toString());
            find("#tying button").click();
            assertThat(find(".document .claim.differs").getText()).isEqualTo("$1");
            assertThat(find(".document").getText()).contains(MARKUP);
            photograph("serve-pack");
            find("[data-copy='memo.docx']").click();
            assertThat(downloaded(folder.resolve("memo.tieout.docx"))).isNotEmptyFile();
            find(".document .claim.ties").click();
            find("#claim[open] [data-opens=rows]").click();
            assertThat(find("#claim:has(.behind)").getText()).contains("Debits less credits", "which is the figure");
            find("#claim > button").click();

            find("[href='#registry']").click();
            assertThat(find(".tie-states").getText()).contains("BROKEN", "HOLDS");
            assertThat(find(".metrics").getText()).contains("= revenue - cost_of_sales");
            assertThat(browser.getTitle()).isEqualTo("Tieout");
        }
    }

    private static Path downloaded(Path file) throws InterruptedException {
        for (int tries = 0; tries < 600 && !Files.exists(file); tries++) {
            Thread.sleep(100);
        }
        return file;
    }

    private WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private void resize(int width, int height) {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    private void photograph(String name) throws IOException {
        browser.executeScript("scrollTo(0, 0)");
        Files.write(Path.of("target", name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
    }
}
