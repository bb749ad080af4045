package dev.tieout;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConversationTest {
    @TempDir
    static Path folder;

    private static Gate gate;

    @BeforeAll
    static void open() {
        gate = Shops.open(folder);
    }

    @AfterAll
    static void close() {
        gate.close();
    }

    private static Conversation fresh() {
        return Harness.withoutModel(gate).conversation();
    }

    private static Conversation.Reply ask(Conversation conversation, String text) {
        return conversation.ask(Question.of(text)).get(0);
    }

    @Test
    void aWhyGetsAnAnalysisAndAFollowUpAPlainAnswer() {
        Conversation conversation = fresh();
        assertThat(ask(conversation, "Why did takings rise in October 2025?")
                        .analysis()
                        .kind())
                .isEqualTo(Analysis.Kind.EXPLANATION);

        Conversation.Reply next = ask(conversation, "And in September?");

        assertThat(next.analysis()).isNull();
        assertThat(next.answer().sentence()).contains("$400.00");
    }

    @Test
    void itStandsForTheLastFigure() {
        Conversation conversation = fresh();
        ask(conversation, "Takings in October 2025");

        assertThat(ask(conversation, "Why did it rise?").answer().sentence()).startsWith("Takings rose by $600.00");
    }

    @Test
    void neitherHelpNorATypoChangesWhatItStandsFor() {
        Conversation conversation = fresh();
        ask(conversation, "Takings in October 2025");
        ask(conversation, "help");
        assertThat(ask(conversation, "and in Septmber?").answer().label()).isEqualTo(Label.NEEDS_CLARIFICATION);

        assertThat(ask(conversation, "Why?").answer().sentence()).startsWith("Takings rose by $600.00");
    }

    @Test
    void aRecordedAnswerCanBeFollowedUp() {
        Answer recorded = ask(fresh(), "Takings in October 2025").answer();

        assertThat(ask(fresh().resume(recorded), "And in September?").answer().sentence())
                .contains("$400.00");
        assertThat(ask(fresh().resume(recorded), "Why did it rise?").analysis()).isNotNull();
    }

    @Test
    void aReadingThatARecordedAnswerOfferedCanBeChosen() {
        Answer recorded = ask(fresh(), "What were takings?").answer();
        assertThat(recorded.label()).isEqualTo(Label.NEEDS_CLARIFICATION);

        Answer chosen = ask(fresh().resume(recorded), "2").answer();

        assertThat(chosen.reading().binding())
                .isEqualTo(recorded.reading().options().get(1).binding());
    }
}
