package dev.tieout.internal.question.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tieout.Binding;
import dev.tieout.Label;
import dev.tieout.internal.question.time.Today;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.CalendarRules;
import dev.tieout.registry.Registry;
import dev.tieout.text.Inputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RouterTest {
    private static final FakeVocabulary EVERREST = FakeVocabulary.everrest();
    private static final Router ROUTER = EVERREST.router("2026-07-01");

    @Test
    void doesNothingWithAnEmptyRegistryAndNoData() {
        Router router = new FakeVocabulary(Registry.empty(), Map.of(), null).router("2026-07-01");

        assertThat(Outcome.of(router.route("How many concerts in 2014 or last year?", Flags.NONE, null)))
                .isEqualTo("unbound");
        assertThat(Outcome.of(router.route("Concerts", new Flags(null, "2014", List.of(), Map.of()), null)))
                .isEqualTo("unbound 2014");
    }

    @Test
    void readsOnlyDatedPeriodsWhereTheSpanIsUnknown() {
        Router router = new FakeVocabulary(EVERREST.registry(), Map.of(), null).router("2026-07-01");

        assertThat(Outcome.of(router.route("GMV in March 2019", Flags.NONE, null)))
                .isEqualTo("gmv 2019-03");
        assertThat(Outcome.of(router.route("GMV in March", Flags.NONE, null))).isEqualTo("unbound time unread");
        assertThat(router.route("GMV", Flags.NONE, null).label()).isEqualTo(Label.NEEDS_CLARIFICATION);
    }

    @Test
    void refusesAQuestionPastTheLimit() {
        String longest = "GMV in Q1 2026" + " ".repeat(Inputs.LONGEST_QUESTION - 14);

        assertThat(ROUTER.route(longest, Flags.NONE, null).bindings()).hasSize(1);
        assertThatThrownBy(() -> ROUTER.route(longest + "?", Flags.NONE, null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("the limit is 2000");
    }

    @Test
    void readsTheLongestRepetitiveQuestions() {
        for (String piece : List.of(",", "hi ", "so,", "North,", "by day ", "May ", "1 ", "a-", "tier,", "GMV,")) {
            String text = "zebra by " + piece.repeat((Inputs.LONGEST_QUESTION - 9) / piece.length());

            assertThat(ROUTER.route(text, Flags.NONE, null).bindings()).isEmpty();
            assertThat(ROUTER.route(text.substring(9) + " zebra", Flags.NONE, null)
                            .bindings())
                    .isEmpty();
        }
    }

    @Test
    void readsTextAsItIsPasted() {
        String pasted = "\uFEFFWhat’s\u00A0“ＧＭＶ”\r\nfor Oct–Dec\t’25\u200B?";

        assertThat(Outcome.of(ROUTER.route(pasted, Flags.NONE, null))).isEqualTo("gmv 2025-Q4");
    }

    @Test
    void keepsControlCharactersOutOfMessages() {
        Flags flags = new Flags("gmv", "2025", List.of(), Map.of("region", List.of("\u001B[31mNorth")));

        assertThatThrownBy(() -> ROUTER.route("", flags, null)).hasMessageContaining("'?[31mNorth'");
    }

    @Test
    void describesEachReading() {
        Route route = FakeVocabulary.workshop()
                .router("2025-06-18")
                .route("Top 2 reps by sales in France, Q1 2024", Flags.NONE, null);

        assertThat(route.readings())
                .extracting(Route.Option::description)
                .containsExactly(
                        "revenue, country France, by rep, top 2, 1 April to 30 June 2023 (fiscal)",
                        "revenue, country France, by rep, top 2, 1 January to 31 March 2024 (calendar)");
    }

    @Test
    void comparesARangeFromALeapDayWithOneFromMarch() {
        Router router = new FakeVocabulary(EVERREST.registry(), Map.of(), null).router("2026-07-01");

        assertThat(Outcome.of(
                        router.route("GMV from 29 February 2024 to 9 March 2024 vs a year earlier", Flags.NONE, null)))
                .startsWith("gmv 2024-02-29..2024-03-09 vs 2023-03-01..2023-03-09");
    }

    @Test
    void followsOnFromABindingAlone() {
        Route previous = Route.of(Binding.of("gmv", FakeVocabulary.period("2025-11")));

        assertThat(Outcome.of(ROUTER.route("by region", Flags.NONE, previous))).isEqualTo("gmv 2025-11 by region");
    }

    @Test
    void takesTodayFromTheDataOnlyWhenItEndedOverAMonthAgo() {
        assertThat(today(null, "2026-07-31T23:00:00Z", "UTC")).isEqualTo(new Today(LocalDate.of(2026, 7, 31), false));
        assertThat(today(null, "2026-07-31T23:00:00Z", "+02:00")).isEqualTo(new Today(LocalDate.of(2026, 7, 1), true));
        assertThat(today(LocalDate.of(2030, 1, 5), "2031-01-01T00:00:00Z", "UTC"))
                .isEqualTo(new Today(LocalDate.of(2030, 1, 5), false));
    }

    @Test
    void saysSoOnlyWhenAMovedTodayMatters() {
        Router router = new Router(EVERREST.registry(), EVERREST, () -> new Today(LocalDate.of(2026, 7, 1), true));

        assertThat(router.route("GMV last month", Flags.NONE, null).notes())
                .containsExactly("The data ended over a month ago, so today is taken to be 1 July 2026.");
        assertThat(router.route("GMV in June 2026", Flags.NONE, null).notes()).isEmpty();
    }

    @Test
    void namesAFiscalYearByItsStartWhereTheRegistrySaysSo(@TempDir Path folder) throws IOException {
        String yaml = Files.readString(FakeVocabulary.resource("workshop.yaml"))
                .replace("week_starts: sunday", "fiscal_year_named_by: start");
        Registry registry = Registry.load(Files.writeString(folder.resolve("r.yaml"), yaml));
        Router router =
                new FakeVocabulary(registry, Map.of(), FakeVocabulary.period("2022..2025")).router("2025-06-18");

        assertThat(Outcome.of(router.route("Sales in Q4 FY23", Flags.NONE, null)))
                .isEqualTo("revenue 2024-Q1");
        assertThat(Outcome.of(router.route("Sales in FY23/24", Flags.NONE, null)))
                .isEqualTo("revenue 2023-04..2024-03");
    }

    @Test
    void followsOnInAdventureWorks() {
        Path file = Path.of("../../shared/adventureworks/registry.yaml");
        assumeTrue(Files.exists(file), "skipped: the AdventureWorks registry is absent");
        Registry registry = Registry.load(file);
        FakeVocabulary data = new FakeVocabulary(registry, Map.of(), FakeVocabulary.period("2022-05-30..2025-06-29"));
        Clock clock = Clock.fixed(Instant.parse("2026-10-01T00:00:00Z"), ZoneOffset.UTC);
        Router router = new Router(registry, data, () -> Today.of(null, clock, registry.calendar(), data.span(null)));

        Route first = router.route("What were sales by territory last year?", Flags.NONE, null);

        assertThat(Outcome.of(first)).startsWith("revenue 2024 by territory note:");
        assertThat(Outcome.of(router.route("and in 2023?", Flags.NONE, first))).isEqualTo("revenue 2023 by territory");
    }

    private static Today today(LocalDate given, String now, String zone) {
        CalendarRules calendar = new CalendarRules(Month.JANUARY, true, DayOfWeek.MONDAY, ZoneId.of(zone), null);
        return Today.of(given, Clock.fixed(Instant.parse(now), ZoneOffset.UTC), calendar, EVERREST.span(null));
    }
}
