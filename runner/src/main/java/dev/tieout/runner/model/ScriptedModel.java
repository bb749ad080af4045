package dev.tieout.runner.model;

import dev.tieout.UnreachableException;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;

/** Gives replies that were written beforehand, in order. It is no language model, and its name says so. */
public final class ScriptedModel implements VisionModel {
    private final String name;
    private final Deque<String> replies;

    ScriptedModel(String name, List<String> replies) {
        this.name = name;
        this.replies = new ConcurrentLinkedDeque<>(replies);
    }

    public static ScriptedModel of(List<String> replies) {
        return new ScriptedModel("scripted", replies);
    }

    @Override
    public Reply reply(List<Message> messages, List<Picture> pictures) {
        String next = replies.poll();
        if (next == null) {
            throw new UnreachableException(
                    "The scripted replies have run out. Give one for each attempt, and one for each sentence.", null);
        }
        return Reply.of(next);
    }

    @Override
    public String name() {
        return name;
    }
}
