package dev.tieout.runner.pack;

import dev.tieout.documents.TieOut;
import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder that takes a tie-out's marked-up copies, its report and a starter for the map. */
public final class TieOutFolder {
    private static final String REPORT = "report.html";
    private static final String MAP = "map.starter.yaml";

    private final Path folder;
    private final Map<Path, Path> copies = new LinkedHashMap<>();

    /** Refuses now what could not be written later. The copies have names of their own, so that none replaces a file to be read. */
    public TieOutFolder(Path folder, List<Path> files, @Nullable Path map) {
        this.folder = folder;
        if (Files.exists(folder)
                ? !Files.isDirectory(folder)
                : folder.toString().matches("(?is).*\\.(xlsx|csv|html?)")) {
            throw new BadInputException("With --check, --out names a folder, and " + folder + " is a file.");
        }
        for (Path file : files.stream().distinct().toList()) {
            String name = String.valueOf(file.getFileName());
            Path copy = folder.resolve(name.replaceFirst("(\\.[^.]*)?$", ".tieout$1"));
            for (int number = 2; copies.containsValue(copy); number++) {
                copy = folder.resolve(name.replaceFirst("(\\.[^.]*)?$", ".tieout-" + number + "$1"));
            }
            copies.put(file, copy);
        }
        for (Path target : Stream.concat(copies.values().stream(), Stream.of(folder.resolve(REPORT)))
                .toList()) {
            if (Stream.concat(files.stream(), Stream.ofNullable(map)).anyMatch(file -> isSame(file, target))) {
                throw new BadInputException(
                        target + " is one of the files to be read, and would be replaced. Name another folder.");
            }
        }
    }

    /** Returns the files that were written. */
    public List<Path> write(TieOut tieOut) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new BadInputException(folder + " cannot be made: " + AtomicFile.reason(e) + ".", e);
        }
        List<Path> written = new ArrayList<>();
        BiConsumer<Path, byte[]> save = (file, bytes) -> {
            WholeFile.write(file, bytes);
            written.add(file);
        };
        save.accept(folder.resolve(REPORT), tieOut.report().getBytes(StandardCharsets.UTF_8));
        copies.forEach((file, copy) -> tieOut.markedUp(file).ifPresent(bytes -> save.accept(copy, bytes)));
        Path starter = folder.resolve(MAP);
        // One that has been filled in is the user's work.
        if (!Files.exists(starter) || isUnfilled(starter)) {
            tieOut.starterMap().ifPresent(text -> save.accept(starter, text.getBytes(StandardCharsets.UTF_8)));
        }
        return written;
    }

    private static boolean isUnfilled(Path starter) {
        try {
            return Files.readAllLines(starter).stream().allMatch(line -> line.startsWith("#") || line.endsWith("':"));
        } catch (IOException unreadable) {
            return false;
        }
    }

    private static boolean isSame(Path file, Path target) {
        try {
            return Files.exists(target) && Files.isSameFile(file, target);
        } catch (IOException missing) {
            return false;
        }
    }
}
