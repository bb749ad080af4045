package dev.tieout.runner.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tieout.registry.BadInputException;
import dev.tieout.runner.model.Picture;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PicturesTest {
    private static BufferedImage sent(Picture picture) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(picture.base64())));
    }

    @ParameterizedTest
    @CsvSource({"png,4704,2100,1568,700", "jpeg,1000,3136,500,1568", "gif,300,200,300,200", "png,19000,2,1568,1"})
    void aLargeImageIsScaledDownAndASmallOneIsNot(String format, int width, int height, int sentWidth, int sentHeight)
            throws IOException {
        BufferedImage image = sent(Pictures.of("any name", Images.of(format, width, height)));

        assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(sentWidth, sentHeight);
    }

    @Test
    void transparencyBecomesWhite() throws IOException {
        BufferedImage image = sent(Pictures.of("a.png", Images.of("png", 40, 20)));

        assertThat(List.of(image.getRGB(5, 5), image.getRGB(35, 15)))
                .containsExactly(Color.RED.getRGB(), Color.WHITE.getRGB());
    }

    @Test
    void aPhotographIsTurnedUpright() throws IOException {
        byte[] plain = Images.of("jpeg", 80, 40);
        // An Exif segment whose one tag says: turn a quarter to the right.
        byte[] exif = HexFormat.of()
                .parseHex(
                        "ffe10022457869660000" + "4d4d002a00000008" + "0001" + "011200030000000100060000" + "00000000");
        int afterJfif = 20;
        byte[] file = ByteBuffer.allocate(plain.length + exif.length)
                .put(plain, 0, afterJfif)
                .put(exif)
                .put(plain, afterJfif, plain.length - afterJfif)
                .array();
        BufferedImage image = sent(Pictures.of("a.jpg", file));

        assertThat(image.getHeight()).isEqualTo(80);
        assertThat(new Color(image.getRGB(35, 5)).getRed()).isGreaterThan(200);
    }

    @Test
    void sizeIsRefusedFromTheHeaderAlone() throws IOException {
        byte[] header = Arrays.copyOf(Images.of("png", 2, 2), 33);
        ByteBuffer.wrap(header).putInt(16, 9_000).putInt(20, 9_000);

        assertThatThrownBy(() -> Pictures.of("a.png", header)).hasMessageContaining("9000 by 9000 pixels");
        assertThatThrownBy(() -> Pictures.of("a.png", new byte[Pictures.LARGEST_FILE + 1]))
                .hasMessageContaining("larger than 10 MB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"png", "jpeg", "gif"})
    void aDamagedFileOpensOrGetsAPlainMessage(String format) throws IOException {
        byte[] whole = Images.of(format, 200, 200);
        assertThatThrownBy(() -> Pictures.of("a", Arrays.copyOf(whole, whole.length * 2 / 3)))
                .hasMessageContaining("cut short");
        Random random = new Random(7);
        for (int round = 0; round < 100; round++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            assertThat(Optional.ofNullable(catchThrowable(() -> Pictures.of("a", damaged)))
                            .filter(thrown -> !(thrown instanceof BadInputException)))
                    .isEmpty();
        }
    }

    @Test
    void aFolderGivesItsImagesByName(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> Pictures.load(folder)).hasMessageContaining("holds 0 images");
        for (String name : List.of("b.PNG", "a.jpg", "._a.jpg", "notes.txt")) {
            Files.write(folder.resolve(name), Images.of("png", 4, 4));
        }
        assertThat(Pictures.load(folder)).map(Picture::name).containsExactly("a.jpg", "b.PNG");
    }
}
