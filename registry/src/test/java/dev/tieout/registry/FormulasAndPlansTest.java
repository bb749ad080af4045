package dev.tieout.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.registry.signing.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What format 2 adds, on the registry of a ledger with one piece changed. */
class FormulasAndPlansTest {
    private static final String PER_HEAD = "formula: revenue / headcount";

    @TempDir
    Path folder;

    private Registry edited(String from, String to) throws IOException {
        String ledger = Files.readString(Path.of("src/test/resources/ledger-registry.yaml"));
        assertThat(ledger).contains(from);
        return Registries.load(folder, ledger.replace(from, to));
    }

    private Registry withFormula(String text) throws IOException {
        return edited(PER_HEAD, "formula: '" + text + "'");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            revenue-cash*2 => revenue - cash * 2
            (revenue - cash) - (arr - billings) => revenue - cash - (arr - billings)
            revenue / (cash * 2.50) => revenue / (cash * 2.5)
            -Revenue + "cash" => 0 - revenue + cash
            =revenue × 12 ÷ cash − .5 => revenue * 12 / cash - 0.5
            """)
    void aFormulaIsReadAsItIsTyped(String typed, String standard) throws IOException {
        assertThat(withFormula(typed).metric("revenue_per_head").formula()).hasToString(standard);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            revenue / headcont => Did you mean 'headcount'?
            revenue / => a metric or a number at its end
            (revenue - cash => a closing bracket
            revenue - cash) => before ')'
            revenue / 0 => divides by zero
            1,000 * revenue => plain numbers
            100 => names no metric
            revenue_per_head + 1 => circle: revenue_per_head -> revenue_per_head
            """)
    void aWrongFormulaIsNamedWithItsLine(String typed, String message) {
        assertThatThrownBy(() -> withFormula(typed))
                .hasMessageContaining(message)
                .hasMessageMatching("(?s).*r.yaml:\\d+: .*");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            formula: revenue - cost_of_sales => formula: operating_profit => gross_profit -> operating_profit -> gross_profit
            unit: USD, definition: Revenue less => unit: EUR, definition: Revenue less => mixes currencies: EUR and USD
            {budget: revenue_budget} => {budget: revenue} => is the metric itself
            {budget: revenue_budget} => {budget: revenue_budgt} => Did you mean 'revenue_budget'?
            lines: [revenue, => lines: [revenu, => Did you mean 'revenue'?
            guards: [revenue, => guards: [sales, => Unknown metric 'sales'
            name: journals balance => name: Billing agrees with the ledger => Duplicate tie
            WHERE posted_on < :end => WHERE posted_on < :until => Unknown parameter ':until'
            {grain: line, => {references: {"currency, month": [rates.currency, other.month]}, => columns of one table
            """)
    void aWrongLinkIsRefused(String from, String to, String message) {
        assertThatThrownBy(() -> edited(from, to)).hasMessageContaining(message);
    }

    @Test
    void aFormulaInheritsThePlansThatAllItsInputsHave() throws IOException {
        Registry registry = edited("", "");
        assertThat(registry.plans(registry.metric("gross_margin")).get("budget"))
                .hasToString("100 * (revenue_budget - cost_of_sales_budget) / revenue_budget");
        assertThat(registry.plans(registry.metric("revenue_per_head"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "cost_of_sales + operating_expenses, LOWER, FLOW",
        "100 * operating_expenses / revenue, LOWER, FLOW",
        "-1 * cost_of_sales, HIGHER, FLOW",
        "revenue - cost_of_sales, HIGHER, FLOW",
        "arr / headcount, HIGHER, BALANCE"
    })
    void aFormulasDirectionAndKindFollowFromItsInputs(String typed, Metric.Better better, Metric.Kind kind)
            throws IOException {
        Registry registry = withFormula(typed);
        assertThat(registry.better(registry.metric("revenue_per_head"))).isEqualTo(better);
        assertThat(registry.metric("revenue_per_head").kind()).isEqualTo(kind);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            counted_when: deleted_at IS NULL => counted_when: memo IS NULL => true
            counted_when: deleted_at IS NULL => levels: [memo] => true
            time: posted_on => time: posted_on; time_grain: month => true
            parent: parent_id => parent: account_id => true
            {budget: revenue_budget} => {budget: billings} => true
            {closed_through: 2026-06-30} => {weeks: 4-4-5} => true
            {grain: line, => {references: {"currency, month": [fx_rates.currency, fx_rates.month]}, grain: line, => true
            plans: {budget: revenue_budget} => plans: {Budget: revenue_budget}; doubts: [Is it net] => false
            aliases: [P&L, => aliases: [IS, => false
            before: valid_to => through: valid_to => false
            """)
    void theNewKeysThatGiveAMetricItsMeaningAreInItsDigest(String from, String to, boolean changes) throws IOException {
        String lines = to.replace("; ", "\n    ");
        assertThat(!digest(edited(from, lines)).equals(digest(edited("", "")))).isEqualTo(changes);
    }

    private static String digest(Registry registry) {
        return Digests.ofMetric(
                registry, registry.metric("revenue"), List.of("journal_lines", "journals", "accounts"), Map.of());
    }
}
