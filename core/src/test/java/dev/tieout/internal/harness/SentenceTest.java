package dev.tieout.internal.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tieout.Model;
import dev.tieout.registry.Metric;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SentenceTest {
    private static final Metric AOV = Metrics.of("average_order_value", "USD", "AOV");
    private static final Metric ORDERS = Metrics.of("order_count", "orders", "orders");
    private static final List<Metric> METRICS = List.of(AOV, ORDERS, Metrics.of("net_revenue", "USD", "revenue"));
    private static final SentenceFacts FACTS = new SentenceFacts("AOV", "May 2026", "$5.00", null, "The template.");
    private static final SentenceFacts UNBOUND = new SentenceFacts(null, null, "7", null, "The template.");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {metric} for {period} came to {figure}.                      | AOV for May 2026 came to $5.00.
            "In {period}, our {metric} was {figure}"                     | In May 2026, our AOV was $5.00.
            <think>Not 5.</think>Over {{period}} {{metric}} was {{figure}}. | Over May 2026 AOV was $5.00.
            The average order value, {metric}, in {period} was {figure}. | The average order value, AOV, in May 2026 was $5.00.
            """)
    void fillsAHarmlessSentence(String reply, String expected) {
        Sentence sentence = phrase(reply, FACTS, AOV, "");
        assertThat(sentence.text()).isEqualTo(expected);
        assertThat(sentence.phrasing().byModel()).isTrue();
        assertThat(sentence.phrasing().refusal()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            {metric} for {period} was $5.00.                          | lacks the figure
            {metric} was {figure}.                                    | lacks the period
            It was {figure} in {period}.                              | lacks the metric
            {metric} in {period} was {figure} and {figure}.           | repeats a placeholder
            {metric} in {period} was {figure} of {target}.            | makes one up
            {metric} in {period} was -{figure}.                       | joins something
            {metric} in {period} was ({figure}).                      | joins something
            {metric} in {period} was {figure}k.                       | joins something
            {metric} in {period} was **{figure}**.                    | joins something
            {metric} in {period} was - {figure}.                      | a symbol
            {metric} in {period} was {figure} %.                      | a symbol
            {metric} in {period} was {figure} <img src=x>.            | markup
            {metric} in {period} was {figure} 万.                     | outside plain English
            {metric} in {period} was nоt {figure}.                    | outside plain English
            {metric} in {period} was {figure} in 2024.                | a digit
            {metric} in {period} was {figure} in ٢٠٢٤.                | a digit
            {metric} in {period} was ½ of {figure}.                   | a digit
            {metric} in {period} was {figure} Millions.               | a number or scale word
            {metric} in {period} was twenty-one and {figure}.         | a number or scale word
            {metric} in {period} rose to {figure}.                    | a direction
            {metric} in {period} was over {figure}.                   | a direction
            Yes, {metric} in {period} was {figure}.                   | a yes
            {metric} in {period} wasn’t {figure}.                     | a negation
            {metric} in {period} and December was {figure}.           | a time of its own
            {metric} in {period} was {figure} a day.                  | a time of its own
            {metric} and revenue in {period} was {figure}.            | another metric, net_revenue
            {metric} of an order in {period} was {figure}.            | another metric, order_count
            {metric} in {period} was in. It was {figure}.             | more than one sentence
            {metric} in {period} was a healthy {figure}.              | may claim more
            {metric} in the West in {period} was {figure}.            | may claim more
            {metric} in {period} war nicht {figure}.                  | may claim more
            """)
    void theTemplateReplacesASentenceThatMayMislead(String reply, String reason) {
        Sentence sentence = phrase(reply, FACTS, AOV, "What was a healthy AOV in the West?");
        assertThat(sentence.text()).isEqualTo("The template.");
        assertThat(sentence.phrasing().byModel()).isFalse();
        assertThat(sentence.phrasing().refusal()).contains(reason);
        assertThat(sentence.phrasing().exchange().reply().text()).isEqualTo(reply);
    }

    @Test
    void aUnitIsNotSaidTwice() {
        assertThat(phrase("{metric} in {period} was {figure} orders.", FACTS, ORDERS, "")
                        .phrasing()
                        .refusal())
                .contains("repeats the figure's unit");
    }

    @Test
    void withNoMetricTheWordsOfAnOpenQuestionMayBeUsed() {
        String reply = "The average shipping fee was {figure}.";
        assertThat(phrase(reply, UNBOUND, null, "What was the average shipping fee?")
                        .text())
                .isEqualTo("The average shipping fee was 7.");
        assertThat(phrase("The fee was fair at {figure}.", UNBOUND, null, "Was the fee fair?")
                        .text())
                .isEqualTo("The template.");
        assertThat(phrase("Revenue was {figure}.", UNBOUND, null, "What was revenue on Sundays?")
                        .text())
                .isEqualTo("The template.");
    }

    @Test
    void aChangeComesLast() {
        SentenceFacts facts =
                new SentenceFacts("AOV", "May", "$5.00", "up $1.00 from $4.00 for April", "The template.");
        assertThat(phrase("{metric} in {period} was {figure}, {change}.", facts, AOV, "")
                        .text())
                .isEqualTo("AOV in May was $5.00, up $1.00 from $4.00 for April.");
        assertThat(phrase("{metric} was {figure}, {change} in {period}.", facts, AOV, "")
                        .text())
                .isEqualTo("The template.");
    }

    @Test
    void aNameFromTheWarehouseIsNeverReadAsAPlaceholder() {
        SentenceFacts facts = new SentenceFacts("AOV", "May", "$1 for {period} \\", null, "The template.");
        assertThat(phrase("{figure} was {metric} in {period}.", facts, AOV, "").text())
                .isEqualTo("$1 for {period} \\ was AOV in May.");
    }

    @Test
    void aCutSentenceIsNotUsed() {
        Model model = messages -> new Model.Reply("{metric} in {period} was {figure}", null, null, true);
        assertThat(Sentence.phrase(model, "", FACTS, new ModelWords(METRICS, AOV, ""))
                        .phrasing()
                        .refusal())
                .contains("cut off");
    }

    private static Sentence phrase(String reply, SentenceFacts facts, @Nullable Metric own, String question) {
        return Sentence.phrase(
                messages -> Model.Reply.of(reply), question, facts, new ModelWords(METRICS, own, question));
    }
}
