package dev.tieout.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class StaticCheckTest {
    @Test
    void aCrashFailsTheCheckAndLogsItsStackTrace() {
        Logger log = Logger.getLogger("dev.tieout");
        List<Throwable> logged = new ArrayList<>();
        RuntimeException cause = new IllegalStateException();
        log.setLevel(Level.FINE);
        log.setFilter(entry -> !logged.add(entry.getThrown()));
        try {
            assertThat(StaticCheck.crashed("grain", cause).check().code()).isEqualTo("grain/crashed");
            assertThat(logged).contains(cause);
        } finally {
            log.setFilter(null);
            log.setLevel(null);
        }
    }
}
