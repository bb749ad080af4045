package dev.tieout.runner.serve;

import dev.tieout.registry.BadInputException;
import dev.tieout.review.page.Assets;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.config.SizeUnit;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.util.JavalinBindException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** The web app: its limits, its guards, and which route does what. */
public final class Server implements AutoCloseable {
    static final int MOST_AT_ONCE = 64;
    static final int LARGEST_BODY = 1_000_000;
    private static final String POLICY =
            "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private final Access access;
    private final Semaphore room = new Semaphore(MOST_AT_ONCE);
    private final TranscriptFolder transcripts;
    private final Packs packs = new Packs();
    private final InFlight inFlight = new InFlight();

    private final Javalin app;
    private boolean closed;

    /** Starts listening. Port 0 takes a free one. */
    public Server(Backend backend, Path records, InetAddress address, int port, Access access) {
        this.access = access;
        ReviewMarks marks = new ReviewMarks(records);
        this.transcripts = new TranscriptFolder(records, marks.lastPage());
        try {
            Routes routes = new Routes(backend, transcripts, marks);
            this.app =
                    Javalin.create(config -> configure(config, backend, routes)).start(address.getHostAddress(), port);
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

    private void configure(JavalinConfig config, Backend backend, Routes routes) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.routes.before(this::refuseOtherSites);
        config.routes.get("/", file("text/html", Assets.read(Server.class, "app.html")));
        config.routes.get("/app.js", file("text/javascript", Assets.read(Server.class, "app.js")));
        config.routes.get("/figures.js", file("text/javascript", Assets.read(Server.class, "figures.js")));
        config.routes.get("/app.css", file("text/css", Assets.questionStyles() + Assets.read(Server.class, "app.css")));
        config.routes.post("/api/ask", guarded(routes::ask));
        config.routes.post("/api/check", guarded(routes::check));
        config.routes.post("/api/marks", guarded(routes::mark));
        config.routes.get("/api/registry", guarded(routes::registry));
        config.routes.get("/api/log", guarded(routes::log));
        config.routes.post("/api/pictures", guarded(routes::upload));
        config.routes.get("/api/download", guarded(routes::download));
        config.routes.get("/view/session", guarded(routes::session));
        config.routes.get("/view/conversation", guarded(routes::conversationView));
        config.routes.post("/view/ask", guarded(routes::askView));
        config.routes.get("/view/start", guarded(routes::startView));
        config.routes.get("/view/question", guarded(routes::questionView));
        config.routes.post("/view/figure", guarded(routes::figureView));
        config.routes.post("/view/breakdown", guarded(routes::breakdownView));
        PackRoutes pack = new PackRoutes(backend.gate(), packs);
        config.jetty.multipartConfig.maxTotalRequestSize(Packs.LARGEST_MB, SizeUnit.MB);
        config.routes.post("/view/pack", guarded(pack::tieOut));
        config.routes.get("/view/claim", guarded(pack::claim));
        config.routes.get("/view/copy", guarded(pack::copy));
        RowsRoutes rows = new RowsRoutes(backend.gate());
        config.routes.post("/view/rows", guarded(rows::show));
        config.routes.post("/view/rows-file", guarded(rows::download));
        config.routes.get("/view/ties", guarded(routes::tiesView));
        config.routes.get("/view/log", guarded(routes::logView));
        config.routes.get("/view/registry", guarded(routes::registryView));
        config.routes.exception(HttpResponseException.class, this::refuse);
        config.routes.exception(Exception.class, this::refuse);
    }

    private void refuseOtherSites(Context request) {
        request.header("Content-Security-Policy", POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store");
        if (!access.admitsSite(request.header("Host"), request.header("Origin"))) {
            throw new Refusal(
                    403, "Requests from other sites and by other names are refused. --allow-host adds a name.");
        }
    }

    private Handler guarded(Consumer<WebRequest> route) {
        return request -> {
            if (!access.admitsCaller(request.header("Authorization"))) {
                throw new Refusal(401, "This server needs its token, as 'Authorization: Bearer TOKEN'.");
            }
            if (!room.tryAcquire()) {
                throw new Refusal(
                        503, "The server is at its limit of " + MOST_AT_ONCE + " requests at once. Try again.");
            }
            try {
                route.accept(new WebRequest(request, access.user(request::header), inFlight));
            } finally {
                room.release();
            }
        };
    }

    private void refuse(Exception thrown, Context request) {
        Refusal refusal = Refusal.of(thrown);
        new WebRequest(request.status(refusal.status), null, inFlight).reply(refusal.json());
    }

    private static Handler file(String type, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return request -> request.contentType(type + "; charset=utf-8").result(bytes);
    }

    public int port() {
        return app.port();
    }

    /** Questions that are under way are cancelled, and recorded with the attempts that they had. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            inFlight.close();
            app.stop();
            packs.close();
            transcripts.close();
        }
    }
}
