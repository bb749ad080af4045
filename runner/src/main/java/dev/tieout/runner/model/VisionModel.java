package dev.tieout.runner.model;

import dev.tieout.Model;
import java.util.List;

/** A model that pictures can be sent to. */
public interface VisionModel extends Model {
    /**
     * Continues a conversation whose last message comes with these pictures.
     *
     * @throws BadInputException if the model cannot see
     */
    Reply reply(List<Message> messages, List<Picture> pictures);

    @Override
    default Reply reply(List<Message> messages) {
        return reply(messages, List.of());
    }
}
