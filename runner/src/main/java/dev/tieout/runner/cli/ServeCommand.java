package dev.tieout.runner.cli;

import dev.tieout.Model;
import dev.tieout.registry.BadInputException;
import dev.tieout.runner.answer.LiveGate;
import dev.tieout.runner.serve.Access;
import dev.tieout.runner.serve.Backend;
import dev.tieout.runner.serve.Server;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Run the web app and its JSON API, until it is stopped.")
final class ServeCommand extends Subcommand {
    private static final int LAST_PORT = 65_535;

    @Option(names = "--port", paramLabel = "N", description = "Default: 8642. 0 takes a free one.")
    Integer port = 8642;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Default: loopback. Any other needs TIEOUT_TOKEN.")
    InetAddress host = InetAddress.getLoopbackAddress();

    @Option(names = "--allow-host", paramLabel = "NAME", description = "A further name that the server is reached by.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--records",
            paramLabel = "DIR",
            description = "The folder for transcripts and marks. Default: tieout-records.")
    @Nullable
    Path records;

    @Option(
            names = "--user-header",
            paramLabel = "NAME",
            description = "The header in which a sign-in proxy names the user. It needs TIEOUT_TOKEN.")
    @Nullable
    String userHeader;

    @Configurable
    @Option(
            names = "--model",
            paramLabel = ModelOptions.LABEL,
            description = ModelOptions.PROVIDERS + " With none, bound questions are answered from their controls.")
    @Nullable
    String model;

    @Mixin
    WarehouseOptions warehouse = new WarehouseOptions();

    @Mixin
    ModelOptions models = new ModelOptions();

    @Mixin
    VisionOption vision = new VisionOption();

    @Override
    Exit run(ProcessContext process) {
        if (port > LAST_PORT) {
            throw new BadInputException("--port is " + port + ". Give one from 0 to " + LAST_PORT + ".");
        }
        Access access = new Access(host, names, process.environment().get("TIEOUT_TOKEN"), userHeader);
        Path folder = records == null ? process.directory().resolve("tieout-records") : records;
        try (LiveGate gate = warehouse.follow(process);
                Server server = new Server(backend(gate, process), folder, host, port, access)) {
            Runtime.getRuntime().addShutdownHook(new Thread(server::close));
            String name = host.isLoopbackAddress() || host.isAnyLocalAddress() ? "localhost" : host.getHostAddress();
            process.out()
                    .lines("Tieout is at http://" + name + ":" + server.port() + "/ and records in " + folder
                            + ". Ctrl-C stops it.");
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Exit.OK;
    }

    private Backend backend(LiveGate gate, ProcessContext process) {
        Model writer = model == null ? null : models.open(model, process);
        return new Backend(
                gate,
                opened -> models.harness(opened, writer),
                writer == null ? null : writer.name(),
                vision.open(model, writer, models, process));
    }
}
