package dev.tieout.runner.dashboard;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.signing.Sha256;
import dev.tieout.runner.model.Picture;
import dev.tieout.transcripts.format.AtomicFile;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import net.coobird.thumbnailator.Thumbnails;
import net.coobird.thumbnailator.util.exif.ExifFilterUtils;
import net.coobird.thumbnailator.util.exif.ExifUtils;
import net.coobird.thumbnailator.util.exif.Orientation;

/** Turns image files into pictures that are small, upright and free of metadata. */
public final class Pictures {
    public static final int LARGEST_FILE = 10_000_000;
    public static final int MOST_AT_ONCE = 6;
    static final int LONGEST_SIDE_SENT = 1_568;
    private static final long MOST_PIXELS = 50_000_000;
    private static final int LONGEST_SIDE = 20_000;
    private static final double MOST_PIXELS_DECODED = 9_000_000;
    private static final int LARGEST_PNG_SENT = 1_000_000;
    private static final Set<String> FORMATS = Set.of("png", "jpeg", "gif");
    private static final Pattern IMAGE_NAME =
            Pattern.compile("(?i)[^.].*\\.(?:png|jpe?g|gif|webp|heic|avif|bmp|tiff?)");
    private static final Pattern CUT_SHORT = Pattern.compile("(?i)truncated|premature end");

    private Pictures() {}

    /** One file, or the images directly in a folder, by name. */
    public static List<Picture> load(Path place) {
        try {
            List<Picture> pictures = new ArrayList<>();
            for (Path file : Files.isDirectory(place) ? imagesIn(place) : List.of(place)) {
                try (InputStream in = Files.newInputStream(file)) {
                    pictures.add(of(String.valueOf(file.getFileName()), in.readNBytes(LARGEST_FILE + 1)));
                }
            }
            return pictures;
        } catch (IOException e) {
            throw new BadInputException("The image at " + place + " cannot be read: " + AtomicFile.reason(e) + ".", e);
        }
    }

    private static List<Path> imagesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> images = files.filter(file -> IMAGE_NAME
                            .matcher(String.valueOf(file.getFileName()))
                            .matches())
                    .filter(Files::isRegularFile)
                    .sorted()
                    .toList();
            if (images.isEmpty() || images.size() > MOST_AT_ONCE) {
                throw new BadInputException(folder + " holds " + images.size() + " images, and a question takes 1 to "
                        + MOST_AT_ONCE + ". Name another folder, or one file.");
            }
            return images;
        }
    }

    /** One at a time, since a decoded image takes tens of megabytes. */
    public static synchronized Picture of(String name, byte[] file) {
        if (file.length > LARGEST_FILE) {
            throw new BadInputException(name + " is larger than 10 MB. Crop it, or save it smaller.");
        }
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            ImageReader reader = readers.hasNext() ? readers.next() : null;
            if (reader == null || !FORMATS.contains(reader.getFormatName().toLowerCase(Locale.ROOT))) {
                throw new BadInputException(
                        name
                                + " is not a PNG, JPEG or GIF image. Take a screenshot of the dashboard, or save it as one of those.");
            }
            try {
                reader.setInput(in, false, true);
                return encoded(name, file, scaled(decoded(name, reader), orientation(reader)));
            } finally {
                reader.dispose();
            }
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException e) {
            throw new BadInputException(
                    name
                            + " is damaged, cut short, or in colours that cannot be read, such as CMYK. Save it again as a PNG.",
                    e);
        }
    }

    private static BufferedImage decoded(String name, ImageReader reader) throws IOException {
        int width = reader.getWidth(0);
        int height = reader.getHeight(0);
        long pixels = (long) width * height;
        if (pixels > MOST_PIXELS || Math.max(width, height) > LONGEST_SIDE) {
            throw new BadInputException(name + " has " + width + " by " + height
                    + " pixels. The limit is 50 million, and 20,000 on a side. Crop it to the chart.");
        }
        int step = (int) Math.ceil(Math.sqrt(pixels / MOST_PIXELS_DECODED));
        ImageReadParam sampling = reader.getDefaultReadParam();
        sampling.setSourceSubsampling(step, step, 0, 0);
        // The JPEG reader only warns of a file that is cut short, and fills the rest with grey.
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        BufferedImage image = reader.read(0, sampling);
        if (warnings.stream().anyMatch(CUT_SHORT.asPredicate())) {
            throw new IOException("cut short");
        }
        return image;
    }

    /** A phone stores a photograph as its sensor lay, with a note of which way is up. */
    private static Orientation orientation(ImageReader reader) {
        try {
            return Objects.requireNonNullElse(ExifUtils.getExifOrientation(reader, 0), Orientation.TOP_LEFT);
        } catch (IOException | IllegalArgumentException noExif) {
            return Orientation.TOP_LEFT;
        }
    }

    private static BufferedImage scaled(BufferedImage image, Orientation orientation) throws IOException {
        // Exported charts are often dark lines on nothing, which would be dark on black.
        BufferedImage onWhite = new BufferedImage(image.getWidth(), image.getHeight(), BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = onWhite.createGraphics();
        canvas.drawImage(image, 0, 0, Color.WHITE, null);
        canvas.dispose();
        double scale = Math.min(1, (double) LONGEST_SIDE_SENT / Math.max(image.getWidth(), image.getHeight()));
        return ExifFilterUtils.getFilterForOrientation(orientation)
                .apply(Thumbnails.of(onWhite).scale(scale).asBufferedImage());
    }

    private static Picture encoded(String name, byte[] file, BufferedImage image) throws IOException {
        byte[] png = written(image, "png");
        boolean photograph = png.length > LARGEST_PNG_SENT;
        return new Picture(
                name,
                Sha256.hex(file),
                image.getWidth(),
                image.getHeight(),
                photograph ? "image/jpeg" : "image/png",
                Base64.getEncoder().encodeToString(photograph ? written(image, "jpeg") : png));
    }

    private static byte[] written(BufferedImage image, String format) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            ImageIO.write(image, format, out);
        }
        return bytes.toByteArray();
    }
}
