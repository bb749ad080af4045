package dev.tieout.runner.serve;

import dev.tieout.Gate;
import dev.tieout.Harness;
import dev.tieout.Model;
import dev.tieout.registry.Registry;
import dev.tieout.runner.Cli;
import dev.tieout.runner.model.Picture;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A small Everrest behind a real server on loopback. */
final class Site implements AutoCloseable {
    final Path records;
    final Cli cli;
    private final Gate gate;
    private final Model model;
    private final @Nullable String token;
    private Server server;

    Site(Path folder, Model model, @Nullable String token) throws IOException {
        this.cli = Cli.onEverrest(folder);
        this.records = folder.resolve("records");
        this.gate = Gate.open(
                Registry.load(folder.resolve("registry.yaml")),
                folder.resolve("everrest.db").toString(),
                Gate.Settings.standard().withToday(LocalDate.of(2026, 7, 1)));
        this.model = model;
        this.token = token;
        this.server = start();
    }

    /** Scripted: forgets the status at first, and mends that when it is told. */
    static Model.Reply forgetful(List<Model.Message> messages) {
        Matcher dates = Pattern.compile("(?s)(\\d{4}-\\d\\d)-01")
                .matcher(messages.get(1).text());
        String month = dates.results()
                .map(date -> date.group(1))
                .filter(found -> !found.equals("2026-07"))
                .findFirst()
                .orElse("2025-11");
        return Model.Reply.of("SELECT SUM(net_amount) AS gmv\nFROM fact_orders\nWHERE order_ts LIKE '" + month + "%'"
                + (messages.size() > 2 ? " AND status = 'delivered'" : ""));
    }

    /** Scripted: sees the same chart in any picture. */
    private static Model.Reply seeing(List<Model.Message> messages, List<Picture> pictures) {
        return Model.Reply.of("""
                {"chart": "<i>GMV</i> in %s", "question": "What was GMV in November 2025?", "filters": {"Region": "All Regions"},
                 "figures": [{"of": "GMV in November 2025", "shown": "$1.2M"}]}""".formatted(pictures.get(0).name()));
    }

    private Server start() {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        return new Server(
                new Backend(gate, Harness.of(gate, model), "scripted", Site::seeing),
                records,
                loopback,
                0,
                new Access(loopback, List.of(), token));
    }

    void restart() {
        server.close();
        server = start();
    }

    int port() {
        return server.port();
    }

    String url(String path) {
        return "http://127.0.0.1:" + port() + path;
    }

    @Override
    public void close() {
        server.close();
        gate.close();
    }
}
