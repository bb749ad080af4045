package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.dashboard.Pictures;
import dev.tieout.runner.model.Picture;
import dev.tieout.transcripts.format.Json;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Pictures that were uploaded. They are kept scaled down, in memory only. */
final class Uploads {
    static final int MOST_AT_ONCE = 4;
    private static final int MOST_KEPT = 24;
    private static final int LONGEST_NAME = 200;

    private final Semaphore room = new Semaphore(MOST_AT_ONCE);
    private final Recent<Picture> kept = new Recent<>(MOST_KEPT);

    ObjectNode add(String name, Supplier<byte[]> file) {
        if (name.length() > LONGEST_NAME) {
            throw new BadInputException("A picture's name may have " + LONGEST_NAME + " characters.");
        }
        if (!room.tryAcquire()) {
            throw new Refusal(503, "The server is at its limit of " + MOST_AT_ONCE + " uploads at once. Try again.");
        }
        try {
            Picture picture = Pictures.of(name, file.get());
            String id = UUID.randomUUID().toString();
            kept.keep(id, () -> picture);
            return Json.object()
                    .put("picture", id)
                    .put("width", picture.width())
                    .put("height", picture.height());
        } finally {
            room.release();
        }
    }

    List<Picture> find(List<String> ids) {
        if (ids.size() > Pictures.MOST_AT_ONCE) {
            throw new BadInputException("A question takes at most " + Pictures.MOST_AT_ONCE + " pictures.");
        }
        return ids.stream()
                .map(id -> kept.find(id)
                        .orElseThrow(() -> new BadInputException(
                                "The server no longer holds that picture. Remove it, and add it again.")))
                .toList();
    }
}
