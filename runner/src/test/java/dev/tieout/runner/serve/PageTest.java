package dev.tieout.runner.serve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.runner.Cli;
import dev.tieout.runner.dashboard.Images;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The web app in headless Chromium. Its screenshots are left in target/. */
class PageTest {
    private static final String MARKUP = "<img src=x onerror=document.title='run'>";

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
        try (Site site = new Site(folder, Site::forgetful, null)) {
            resize(1200, 1150);
            browser.get(site.url("/"));
            find("#question").sendKeys("What was GMV?", Keys.ENTER);
            find("[data-place='1/q1'] [data-question]").click();
            assertThat(find("[data-place='1/q2'] summary").getText()).contains("VERIFIED");
            find("#question").sendKeys("What was GMV in November 2025?", Keys.ENTER);
            find("[data-place='1/q3'] summary").click();
            assertThat(find("[data-place='1/q3']").getText()).contains("Attempt 1", "status/missing", "Attempt 2");
            photograph("serve-wide");

            find("[data-place='1/q3'] .mark input").sendKeys(MARKUP);
            find("[data-place='1/q3'] .mark [value=right]").click();
            find("[data-place='1/q3'] .mark.saved");
            find("[data-place='1/q3'] textarea").clear();
            find("[data-place='1/q3'] textarea").sendKeys(Cli.GMV.replace("SELECT", "SELECT \"<b>\" = status,"));
            find("[data-place='1/q3'] .editor button").click();
            assertThat(find("[data-place='1/q4'] summary").getText()).contains("VERIFIED", "written by a person");
            find("#question").sendKeys(MARKUP, Keys.ENTER);
            assertThat(find("[data-place='1/q5'] h3").getText()).isEqualTo(MARKUP);
            find("#question").sendKeys("Why did GMV drop in January 2026?", Keys.ENTER);
            assertThat(find("[data-place='1/q6']").getText()).contains("fell by");

            resize(390, 900);
            assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                    .isEqualTo(true);
            photograph("serve-narrow");
            find("[href='#log']").click();
            assertThat(find("#log [data-place='1/q3'] .mark input").getDomProperty("value"))
                    .isEqualTo(MARKUP);
            find("[href='#registry']").click();
            assertThat(find(".metrics").getText()).contains("Platform net revenue", "11 percent take rate");
            assertThat(browser.getTitle()).isEqualTo("Tieout");
        }
    }

    @Test
    void aPersonUnlocksAnalysesAndShowsAPicture(@TempDir Path folder) throws IOException {
        try (Site site = new Site(folder, Site::forgetful, "sixteen-characters-or-more")) {
            resize(1200, 1150);
            browser.get(site.url("/"));
            find("#unlock:not([hidden]) input").sendKeys("sixteen-characters-or-more", Keys.ENTER);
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
