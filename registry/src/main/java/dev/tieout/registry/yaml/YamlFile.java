package dev.tieout.registry.yaml;

import dev.tieout.registry.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/**
 * The text of a YAML file, and how it was stored.
 *
 * @param marked whether the file starts with a byte order mark, which the text leaves out
 */
public record YamlFile(String text, Charset charset, boolean marked) {
    public static final int MOST_BYTES = 3 * 1024 * 1024;

    /** Reads the file, which messages call by the noun. */
    public static YamlFile read(Path file, String noun) {
        String name = "The " + noun + " " + file;
        if (Files.isDirectory(file)) {
            throw new BadInputException(name + " is a folder. Give the path of the YAML file.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw new BadInputException(name + " is over the limit of 3 MB. Check the path, or split the file.");
            }
            return decode(bytes);
        } catch (NoSuchFileException e) {
            throw new BadInputException(name + " does not exist. Check the path.", e);
        } catch (AccessDeniedException e) {
            throw new BadInputException(name + " cannot be read. Check its permissions.", e);
        } catch (CharacterCodingException e) {
            throw new BadInputException(name + " is not UTF-8 text. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new BadInputException(name + " cannot be read: " + e.getMessage(), e);
        }
    }

    private static YamlFile decode(byte[] bytes) throws IOException {
        try (UnicodeReader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
            StringWriter text = new StringWriter();
            reader.transferTo(text);
            Charset charset = Charset.forName(reader.getEncoding());
            return new YamlFile(text.toString(), charset, text.toString().getBytes(charset).length < bytes.length);
        }
    }

    /** Another text, stored the way that this one was. */
    public byte[] encode(String edited) {
        return (marked ? "\uFEFF" + edited : edited).getBytes(charset);
    }
}
