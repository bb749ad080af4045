package dev.tieout.runner.serve;

import dev.tieout.registry.BadInputException;
import dev.tieout.review.page.Assets;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinBindException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Semaphore;

/** The web app: its limits, its guards, and which route does what. */
public final class Server implements AutoCloseable {
    static final int MOST_AT_ONCE = 64;
    static final int LARGEST_BODY = 1_000_000;
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private final Access access;
    private final Semaphore room = new Semaphore(MOST_AT_ONCE);
    private final TranscriptFolder transcripts;
    private final Javalin app;

    /** Starts listening. Port 0 takes a free one. */
    public Server(Backend backend, Path records, InetAddress address, int port, Access access) {
        this.access = access;
        this.transcripts = new TranscriptFolder(records);
        try {
            Routes routes = new Routes(backend, transcripts, new Marks(records));
            this.app = Javalin.create(config -> configure(config, routes)).start(address.getHostAddress(), port);
        } catch (RuntimeException e) {
            transcripts.close();
            throw e instanceof JavalinBindException
                    ? new BadInputException(
                            "Port " + port + " of " + address.getHostAddress()
                                    + " is taken or not allowed. Choose another with --port.",
                            e)
                    : e;
        }
    }

    private void configure(JavalinConfig config, Routes routes) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.routes.before(this::screen);
        config.routes.get("/", file("text/html", resource("app.html")));
        config.routes.get("/app.js", file("text/javascript", resource("app.js")));
        config.routes.get("/app.css", file("text/css", Assets.questionStyles() + resource("app.css")));
        config.routes.post("/api/ask", guarded(routes::ask));
        config.routes.post("/api/check", guarded(routes::check));
        config.routes.post("/api/marks", guarded(routes::mark));
        config.routes.get("/api/registry", guarded(routes::registry));
        config.routes.get("/api/log", guarded(routes::log));
        config.routes.post("/api/pictures", guarded(routes::upload));
        config.routes.post("/view/ask", guarded(routes::askView));
        config.routes.get("/view/start", guarded(routes::startView));
        config.routes.get("/view/question", guarded(routes::questionView));
        config.routes.get("/view/log", guarded(routes::logView));
        config.routes.get("/view/registry", guarded(routes::registryView));
        config.routes.exception(HttpResponseException.class, Server::refuse);
        config.routes.exception(Exception.class, Server::refuse);
    }

    private void screen(Context request) {
        request.header("Content-Security-Policy", POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store");
        if (!access.admitsSite(request.header("Host"), request.header("Origin"))) {
            throw new Refusal(
                    403, "Requests from other sites and by other names are refused. --allow-host adds a name.");
        }
    }

    private Handler guarded(Handler route) {
        return request -> {
            if (!access.admitsCaller(request.header("Authorization"))) {
                throw new Refusal(401, "This server needs its token, as 'Authorization: Bearer TOKEN'.");
            }
            if (!room.tryAcquire()) {
                throw new Refusal(
                        503, "The server is at its limit of " + MOST_AT_ONCE + " requests at once. Try again.");
            }
            try {
                route.handle(request);
            } finally {
                room.release();
            }
        };
    }

    private static void refuse(Exception thrown, Context request) {
        Refusal refusal = Refusal.of(thrown);
        Routes.json(request.status(refusal.status), refusal.json());
    }

    private static Handler file(String type, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return request -> request.contentType(type + "; charset=utf-8").result(bytes);
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Server.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return app.port();
    }

    @Override
    public void close() {
        app.stop();
        transcripts.close();
    }
}
