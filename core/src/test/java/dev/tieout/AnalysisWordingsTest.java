package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnalysisWordingsTest {
    private static Gate gate;

    @BeforeAll
    static void open(@TempDir Path folder) {
        gate = Shops.open(folder);
    }

    @AfterAll
    static void close() {
        gate.close();
    }

    private static String finding(String question) {
        return Analyst.of(gate)
                .ask(Question.of(question))
                .map(analysis -> analysis.finding().sentence())
                .orElse("No analysis of: " + question);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "why were takings up in Oct 2025",
                "Why were takings so much higher in October 2025 than in September 2025?",
                "Why did our takings improve in October 2025?",
                "Why did October 2025 takings surge?",
                "How come takings went up in October 2025?",
                "What's driving the increase in takings in October 2025?",
                "What’s behind the jump in takings in October 2025?",
                "What happened to takings in October 2025?",
                "Bridge takings from September to October 2025",
                "Why did we have more takings in October 2025?",
                "Why were takings lower in September 2025 than in October 2025?",
                "Which shop was responsible for the rise in takings in October 2025?",
                "What made takings rise in October 2025?",
                "What led to the big rise in takings in October 2025?",
                "What is the reason for the takings increase in October 2025?",
                "What were the main drivers of takings growth in October 2025?",
                "Could you explain the change in takings between September and October 2025?",
                "Help me understand why takings rose in October 2025, please",
                "Takings rose in October 2025. Why?",
                "Break down the change in takings in October 2025",
                "What went wrong with takings in October 2025?",
                "Which shop drove the increase in takings in October 2025?",
                "Explain the takings variance for October 2025 vs September 2025",
                "Why did takings grow in October 2025 compared to the previous month?"
            })
    void why(String question) {
        assertThat(finding(question)).startsWith("Takings rose by $600.00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Why did takings plunge in October 2025?",
                "Why are takings falling in October 2025?",
                "Why were takings so weak in October 2025?",
                "Why did we have less takings in October 2025?",
                "Why were takings higher in September 2025 than in October 2025?",
                "Why did we lose takings in October 2025?",
                "Why did takings turn negative in October 2025?",
                "Why did takings not grow in November 2025?",
            })
    void aFallIsHeardAsOneAndNothingElseIs(String question) {
        assertThat(finding(question))
                .startsWith(question.contains(" not ") ? "No analysis" : "It did not fall. Takings rose");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Any anomalies in Q4 2025?",
                "Did anything unusual happen in Q4 2025?",
                "What's unusual about Q4 2025?",
                "Was there anything out of the ordinary in Q4 2025?",
                "Anything weird in takings in Q4 2025?",
                "Were there any surprises in Q4 2025?",
                "Do you see any red flags in Q4 2025?",
                "Does anything look off in Q4 2025?",
                "Does anything look wrong in Q4 2025?",
                "Any spikes in takings in Q4 2025?",
                "What stood out in Q4 2025?",
                "Is anything off with takings in Q4 2025?",
                "Were there unusual patterns in takings in Q4 2025?",
                "Were takings unusual in Q4 2025?",
                "Show me takings anomalies for Q4 2025",
                "Can you check for outliers in takings in Q4 2025?",
                "Any spikes or dips in takings in Q4 2025?",
                "Which months were unusual for takings in Q4 2025?",
                "In Q4 2025, was anything unusual?"
            })
    void unusual(String question) {
        assertThat(finding(question)).contains("unusual in Q4 2025", "Takings");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "What was the fastest-growing shop in October 2025?",
                "What's our fastest growing shop by takings in October 2025?",
                "Which shops grew the quickest in October 2025?",
                "Which shop had the highest growth rate in October 2025?",
                "Which shop had the fastest takings growth in October 2025?",
                "Which shop's takings grew fastest in October 2025?",
                "Which shop increased fastest from September to October 2025?",
                "Which shop grew the most in percentage terms in October 2025?",
                "In October 2025, which shop grew fastest?",
                "Which shop had the biggest increase in October 2025, in percentage terms?",
                "Rank shops by growth rate in October 2025",
                "Fastest-growing shop (by percentage), October 2025",
                "Show me the fastest growing shops in October 2025"
            })
    void fastest(String question) {
        assertThat(finding(question)).startsWith("Takings grew fastest in shop Mill");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Which shop grew the most in October 2025?                         | grew most, by amount, in shop Mill: +$600.00
            Which shop had the biggest increase in takings in October 2025?   | grew most, by amount, in shop Mill: +$600.00
            Which shop saw the largest units increase in October 2025?        | grew most, by amount, in shop Dock: +10
            Which shop had the biggest drop in price in October 2025?         | fell most, by amount, in shop Dock: -$5.00
            Which shop fell the most in November 2025?                        | fell most, by amount, in shop Mill: -$900.00
            Which shop grew most in November 2025?                            | grew in no shop
            """)
    void mostMeansByAmountAndSaysSo(String question, String finding) {
        assertThat(finding(question)).contains(finding);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Give me a summary of the week of 2025-09-29",
                "How was the week of 2025-09-29?",
                "What happened in the week of 29 September 2025?",
                "Weekly summary for the week of September 29, 2025"
            })
    void briefing(String question) {
        // The shops keep their sales by the month, and so have no weeks.
        Analysis briefing =
                Analyst.of(Fixture.EVERREST.gate()).ask(Question.of(question)).orElseThrow();

        assertThat(briefing.finding().sentence()).startsWith("The week of 29 September to 5 October 2025: ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Why did weekend takings drop in October 2025?",
                "Why is the sky blue?",
                "Break down takings by shop in October 2025",
                "Summarize the week of 2025-10-01 by shop",
                "Which shop grew the most weekend takings in October 2025?",
                "Which shop had the biggest percentage increase in October 2025?",
                "Anything unusual in refunds in October 2025?",
                "Which clerk grew fastest in October 2025?",
                "What were takings in October 2025?",
                "What were takings in October 2025 without outliers?",
                "What were takings in October 2025, excluding anything unusual?",
                "Show me takings without outliers in October 2025",
                "How many unusual units were there in October 2025?",
                "What were takings on odd days in October 2025?",
                "Which shop grew slowest in October 2025?",
                "Why did takings rise while units fell in October 2025?"
            })
    void aWordLeftOverMeansNoAnalysis(String question) {
        assertThat(finding(question)).startsWith("No analysis");
    }
}
