package dev.tieout;

import java.time.Duration;
import java.util.List;

/** One call to the model: all that was sent, and what came back. */
public record Exchange(List<Model.Message> messages, Model.Reply reply, Duration took) {}
