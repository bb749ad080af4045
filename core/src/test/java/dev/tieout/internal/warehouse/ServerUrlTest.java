package dev.tieout.internal.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.Gate;
import dev.tieout.UnreachableException;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Registry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            //db:5432/sales?user=ann&password=s3cret s3cret
            //db:5432/sales?password=s3%26c+ret%&user=ann 's3&c ret%'
            //ann:s3cret@db:5432/sales s3cret
            //ann:s3@c/r?e:t+@db:5432/sales?sslmode=require s3@c/r?e:t+
            //db:5432/sales?user=ann&password=s3@cret s3@cret
            """)
    void aPasswordInTheUrlIsTakenOutOfIt(String written, String password) {
        ServerUrl url = ServerUrl.parse("postgresql", written, Map.of());
        assertThat(url.address()).isEqualTo("jdbc:postgresql://db:5432/sales");
        assertThat(url.settings()).containsEntry("user", "ann").containsEntry("password", password);
        assertThat(url.withoutSecrets("refused " + password)).isEqualTo("refused ***");
    }

    @Test
    void theEnvironmentGivesTheUserAndThePassword() {
        ServerUrl url =
                ServerUrl.parse("trino", "//db/hive", Map.of("TIEOUT_DB_USER", "ann", "TIEOUT_DB_PASSWORD", "s3cret"));
        assertThat(url.settings()).containsEntry("user", "ann").containsEntry("password", "s3cret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            jdbc:mysql://ann:s3cret@db/sales 'does not support mysql'
            snowflake://ann:s3cret@db/sales 'does not support snowflake'
            jdbc:postgresql://db/sales;password=s3cret 'URL cannot be read'
            postgres://ann:s3cret@/sales 'URL cannot be read'
            'host=db user=ann password=s3cret' 'neither a file nor a URL'
            Server=db;Uid=ann;Pwd=s3cret 'neither a file nor a URL'
            ann:s3cret@db/sales 'neither a file nor a URL'
            """)
    void aUrlThatCannotBeUsedIsRefusedWithoutBeingQuoted(String url, String cause) {
        assertThatThrownBy(() -> Engines.of(url, ZoneOffset.UTC, Map.of()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("s3cret");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://127.0.0.1:%d/sales?user=ann&password=s3cret",
                "jdbc:trino://127.0.0.1:%d/hive?timeout=1s"
            })
    void aServerThatHangsUpIsUnreachable(String url) throws IOException {
        try (ServerSocket server = new ServerSocket(0, 9, InetAddress.getLoopbackAddress())) {
            new Thread(() -> hangUp(server)).start();
            assertThatThrownBy(() -> Gate.open(Registry.empty(), url.formatted(server.getLocalPort())))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("127.0.0.1:" + server.getLocalPort())
                    .hasMessageNotContaining("s3cret");
        }
    }

    private static void hangUp(ServerSocket server) {
        try {
            while (true) {
                server.accept().close();
            }
        } catch (IOException closed) {
            return;
        }
    }
}
