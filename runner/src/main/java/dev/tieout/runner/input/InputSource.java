package dev.tieout.runner.input;

import dev.tieout.registry.BadInputException;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A file to read, or standard input.
 *
 * @param file null for standard input
 */
public record InputSource(@Nullable Path file) {
    static final int MOST_MEGABYTES = 16;
    static final int MOST_BYTES = MOST_MEGABYTES << 20;

    /** The folder that paths inside the file start from. A pipe has none. */
    public Optional<Path> folder() {
        return Optional.ofNullable(file).filter(Files::isRegularFile).map(Path::getParent);
    }

    /** All of it, as UTF-8 text with no byte order mark. */
    public String text(InputStream standardInput) {
        try (InputStream stream = open(standardInput)) {
            byte[] bytes = stream.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new BadInputException(
                        this + " is over the limit of " + MOST_MEGABYTES + " MB. Is it the right file?");
            }
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString()
                    .replaceFirst("^\\x{FEFF}", "");
        } catch (CharacterCodingException notUtf8) {
            throw new BadInputException(this + " is not UTF-8 text. Save it as UTF-8.", notUtf8);
        } catch (IOException failure) {
            throw unreadable(failure);
        }
    }

    InputStream open(InputStream standardInput) throws IOException {
        return file == null ? standardInput : Files.newInputStream(file);
    }

    public BadInputException unreadable(IOException failure) {
        return new BadInputException(
                "Cannot read " + this + ": " + AtomicFile.reason(failure) + ". Check the path.", failure);
    }

    @Override
    public String toString() {
        return file == null ? "standard input" : file.toString();
    }
}
