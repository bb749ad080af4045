package dev.tieout.registry.signing;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.internal.Contents;
import dev.tieout.registry.internal.MetricLookup;
import dev.tieout.registry.internal.RegistryReader;
import dev.tieout.registry.yaml.Mistakes;
import dev.tieout.registry.yaml.YamlFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes a metric's {@code signed} entry into the registry file, and changes nothing else in it. */
public final class Signer {
    /** A file lock belongs to the whole process, so its threads take turns here first. */
    private static final Object TURN = new Object();

    private Signer() {}

    /**
     * Adds or replaces the signature of the metric with this name or alias.
     *
     * @throws BadInputException if it cannot, in which case the file is as it was
     */
    public static void sign(Path file, String metricName, Metric.Signature signature) {
        if (signature.by().isBlank()) {
            throw new BadInputException("The signer's name is empty. Say who signs.");
        }
        // Names a file that is missing or unreadable before anything is made beside it.
        YamlFile.read(file, RegistryReader.NOUN);
        try {
            synchronized (TURN) {
                try (FileChannel lock = FileChannel.open(
                        beside(file.toRealPath(), "lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    lock.lock();
                    rewrite(file, metricName, signature);
                }
            }
        } catch (AccessDeniedException e) {
            throw new BadInputException(
                    "The registry " + file + " cannot be written. Check its permissions and those of its folder.", e);
        } catch (IOException e) {
            throw new BadInputException(
                    "The registry " + file + " cannot be written, and is unchanged: " + e.getMessage(), e);
        }
    }

    /**
     * The signature with proof of who made it, by an SSH key. Nothing is written.
     *
     * @param key a private key, or a public one whose private key is in {@code ssh-agent}
     * @throws BadInputException if {@code ssh-keygen} is missing or cannot use the key
     */
    public static Metric.Signature withKey(Metric metric, Metric.Signature signature, Path key) {
        return SshKeygen.sign(metric.name(), tidy(signature), key);
    }

    private static Metric.Signature tidy(Metric.Signature signature) {
        return new Metric.Signature(
                signature.by().strip(), signature.on(), signature.digest(), signature.definitions(), signature.ssh());
    }

    private static void rewrite(Path file, String metricName, Metric.Signature signature) throws IOException {
        YamlFile original = YamlFile.read(file, RegistryReader.NOUN);
        Contents before = RegistryReader.read(original.text(), file.toString());
        Metric metric = MetricLookup.find(before.metrics(), metricName);
        int index = before.metrics().indexOf(metric);
        Metric.Signature tidy = tidy(signature);
        String edited = SignatureEdit.apply(original.text(), index, tidy)
                .filter(text -> changesOnlyTheSignature(before, text, index, tidy))
                .orElseThrow(
                        () -> new BadInputException(
                                file + ":" + metric.line() + ": Metric " + Mistakes.quote(metric.name())
                                        + " cannot be signed without changing something else, so the file is unchanged. Write the"
                                        + " metric and its 'signed' entry as plain 'key: value' lines that no YAML alias shares."));
        byte[] bytes = original.encode(edited);
        if (bytes.length > YamlFile.MOST_BYTES) {
            throw new BadInputException(
                    "A signature would take the registry " + file + " over the limit of 3 MB. Split it.");
        }
        replace(file.toRealPath(), original, bytes);
    }

    private static boolean changesOnlyTheSignature(
            Contents before, String edited, int index, Metric.Signature signature) {
        Contents after;
        try {
            after = RegistryReader.read(edited, "");
        } catch (BadInputException e) {
            return false;
        }
        List<Optional<Metric.Signature>> expected = new ArrayList<>(signatures(before));
        expected.set(index, Optional.of(signature));
        return signatures(after).equals(expected)
                && Digests.apartFromSignatures(after).equals(Digests.apartFromSignatures(before));
    }

    private static List<Optional<Metric.Signature>> signatures(Contents contents) {
        return contents.metrics().stream()
                .map(metric -> Optional.ofNullable(metric.signed()))
                .toList();
    }

    private static void replace(Path file, YamlFile original, byte[] bytes) throws IOException {
        // A rename would get past a read-only file.
        if (!Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
        Path draft = beside(file, "draft");
        Files.deleteIfExists(draft);
        try {
            Files.copy(file, draft, StandardCopyOption.COPY_ATTRIBUTES);
            Files.write(
                    draft,
                    bytes,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.SYNC);
            if (!YamlFile.read(file, RegistryReader.NOUN).equals(original)) {
                throw new BadInputException("The registry " + file + " changed while it was being signed. Sign again.");
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Path beside(Path file, String suffix) {
        return file.resolveSibling("." + file.getFileName() + "." + suffix);
    }
}
