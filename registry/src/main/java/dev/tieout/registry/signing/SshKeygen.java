package dev.tieout.registry.signing;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Has OpenSSH's {@code ssh-keygen} make and check SSH signatures, as git does. */
public final class SshKeygen {
    /** Keeps a signature that was made for anything else, such as a commit, from counting here. */
    public static final String NAMESPACE = "tieout";

    private record Result(boolean succeeded, String out, String err) {}

    private SshKeygen() {}

    /** The text that the key signs. Users' files hold signatures of it, so it may never change. */
    public static String message(String metric, Metric.Signature signature) {
        return Stream.of(
                        "metric: " + metric,
                        "by: " + signature.by(),
                        "on: " + signature.on(),
                        "digest: " + signature.digest(),
                        "definitions: " + Objects.requireNonNullElse(signature.definitions(), ""))
                .map(line -> line.replace("\\", "\\\\").replace("\n", "\\n") + "\n")
                .reduce("", String::concat);
    }

    /** The signature, with its SSH signature added. The key is a private one, or a public one that an agent holds. */
    static Metric.Signature sign(String metric, Metric.Signature signature, Path key) {
        if (!Files.isRegularFile(key)) {
            throw new BadInputException("There is no SSH key at " + key + ". Give a key such as ~/.ssh/id_ed25519.");
        }
        Result result = run(message(metric, signature), List.of("sign", "-n", NAMESPACE, "-f", absolute(key)));
        if (!result.succeeded()) {
            throw new BadInputException("ssh-keygen could not sign with " + key + ", so nothing was signed. It said: "
                    + result.err().replaceAll("@{3,}", "").strip().replaceAll("\\s+", " "));
        }
        return new Metric.Signature(
                signature.by(),
                signature.on(),
                signature.digest(),
                signature.definitions(),
                result.out().strip().replace("\r", ""));
    }

    /** The name under which the file lists the key that made the signature: the one it was signed as, if it is. */
    public static Optional<String> provedSigner(String metric, Metric.Signature signature, Path allowedSigners) {
        String ssh = signature.ssh();
        if (ssh == null) {
            return Optional.empty();
        }
        try {
            Path file = Files.createTempFile("tieout-", ".sig");
            try {
                Files.writeString(file, ssh.strip() + "\n");
                List<String> files = List.of("-f", absolute(allowedSigners), "-s", file.toString());
                String message = message(metric, signature);
                return verifies(message, signature.by(), files)
                        ? Optional.of(signature.by())
                        : run("", joined(List.of("find-principals"), files))
                                .out()
                                .lines()
                                .filter(name -> verifies(message, name, files))
                                // To ssh-keygen, a byte order mark is part of the file's first name.
                                .map(name -> name.replace("\uFEFF", ""))
                                .findFirst();
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new BadInputException("A signature cannot be checked without a temporary file: " + e.getMessage(), e);
        }
    }

    private static boolean verifies(String message, String name, List<String> files) {
        return name.indexOf('\0') < 0
                && run(message, joined(List.of("verify", "-n", NAMESPACE, "-I", name), files))
                        .succeeded();
    }

    private static Result run(String input, List<String> arguments) {
        Process process;
        try {
            process = new ProcessBuilder(joined(List.of("ssh-keygen", "-Y"), arguments)).start();
        } catch (IOException e) {
            throw new BadInputException("SSH signatures need ssh-keygen on the PATH. Install OpenSSH 8.2 or later.", e);
        }
        try {
            write(input, process);
            String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Result(process.waitFor() == 0, out, err);
        } catch (IOException e) {
            return new Result(false, "", String.valueOf(e.getMessage()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("The thread was interrupted while ssh-keygen ran.");
        } finally {
            process.destroy();
        }
    }

    /** If ssh-keygen has given up before it reads, its own words say why. */
    private static void write(String input, Process process) {
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(StandardCharsets.UTF_8));
        } catch (IOException ended) {
            return;
        }
    }

    private static String absolute(Path file) {
        return file.toAbsolutePath().toString();
    }

    private static List<String> joined(List<String> first, List<String> second) {
        List<String> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
