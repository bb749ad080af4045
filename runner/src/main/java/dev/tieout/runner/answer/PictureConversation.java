package dev.tieout.runner.answer;

import dev.tieout.Analysis;
import dev.tieout.Answer;
import dev.tieout.Conversation;
import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Question;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.dashboard.PictureReader;
import dev.tieout.runner.dashboard.PictureReading;
import dev.tieout.runner.model.Picture;
import dev.tieout.runner.model.VisionModel;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A conversation whose questions may come with pictures of a dashboard, which a vision model restates in words. */
public final class PictureConversation {
    private final Harness harness;
    private final @Nullable PictureReader pictureReader;
    private Conversation conversation;
    private List<String> caveats = List.of();

    /** Records each result, and then shows it. */
    public interface Output extends Harness.Listener {
        /** Gives the id that the reading is recorded as. */
        String onRestated(PictureReading pictureReading);

        void onReply(Conversation.Reply reply);
    }

    public PictureConversation(Gate gate, Harness harness, @Nullable VisionModel vision) {
        this.harness = harness;
        this.pictureReader = vision == null ? null : new PictureReader(gate, vision);
        this.conversation = harness.conversation();
    }

    /** Carries on from an answer that was recorded. */
    public synchronized void resume(Conversation.Reply recorded) {
        conversation.resume(recorded);
    }

    public synchronized void ask(Question question, List<Picture> pictures, Output output) {
        boolean isChoice = conversation.isChoice(question.text());
        if (isChoice || pictures.isEmpty()) {
            caveats = isChoice ? caveats : List.of();
            answer(question, output);
            return;
        }
        if (pictureReader == null) {
            throw new BadInputException(
                    "A question about a picture needs a model that can see. Name one with --vision-model PROVIDER:NAME.");
        }
        PictureReading pictureReading = pictureReader.look(question, pictures);
        conversation = harness.conversation();
        if (pictureReading.restated() == null) {
            output.onReply(new Conversation.Reply(pictureReading.entry(), null));
            return;
        }
        caveats = List.of("A vision model restated this question from a picture (" + output.onRestated(pictureReading)
                + "). Nothing checks that it read the chart rightly.");
        answer(question.withText(pictureReading.restated()), output);
    }

    private void answer(Question question, Output output) {
        conversation.ask(question, output, reply -> {
            Answer answer = reply.answer().afterCaveats(caveats);
            Analysis analysis = reply.analysis();
            output.onReply(new Conversation.Reply(answer, analysis == null ? null : analysis.withFinding(answer)));
        });
    }
}
