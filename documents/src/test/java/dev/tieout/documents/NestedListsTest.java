package dev.tieout.documents;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.poi.xslf.usermodel.XSLFTextBox;
import org.apache.poi.xslf.usermodel.XSLFTextParagraph;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("quick")
class NestedListsTest {
    private static final String[] ITEMS = {
        "UK", " Revenue of $2.41m", "Germany", " Revenue of $2.41m", "Group revenue of $7.11m"
    };

    @TempDir
    Path folder;

    @Test
    void aSubBulletIsAboutItsParent() throws IOException {
        Path file = folder.resolve("deck.pptx");
        try (XMLSlideShow deck = new XMLSlideShow();
                OutputStream out = Files.newOutputStream(file)) {
            XSLFSlide slide = deck.createSlide();
            box(slide, 0, 0, "Q2 2026");
            box(slide, 0, 200, ITEMS);
            deck.write(out);
        }
        assertThat(outcomes(file)).containsExactly("ties", "differs", "ties");
    }

    @Test
    void aColumnOfASlideIsAboutTheNameOverIt() throws IOException {
        Path file = folder.resolve("deck.pptx");
        try (XMLSlideShow deck = new XMLSlideShow();
                OutputStream out = Files.newOutputStream(file)) {
            XSLFSlide slide = deck.createSlide();
            box(slide, 0, 0, "Q2 2026");
            box(slide, 0, 200, "UK");
            box(slide, 300, 200, "Germany");
            box(slide, 0, 250, "Revenue of $2.41m");
            box(slide, 300, 250, "Revenue of $970k");
            deck.write(out);
        }
        assertThat(outcomes(file)).containsExactly("ties", "ties");
    }

    @Test
    void aNestedItemInWordIsAboutItsParent() throws IOException {
        Path file = folder.resolve("memo.docx");
        try (XWPFDocument memo = new XWPFDocument();
                OutputStream out = Files.newOutputStream(file)) {
            memo.createParagraph().createRun().setText("Q2 2026");
            for (String item : ITEMS) {
                XWPFParagraph paragraph = memo.createParagraph();
                paragraph.setNumILvl(item.startsWith(" ") ? BigInteger.ONE : BigInteger.ZERO);
                paragraph.createRun().setText(item.strip());
            }
            memo.write(out);
        }
        assertThat(outcomes(file)).containsExactly("ties", "differs", "ties");
    }

    private static void box(XSLFSlide slide, int left, int top, String... items) {
        XSLFTextBox box = slide.createTextBox();
        box.setAnchor(new Rectangle2D.Double(left, top, 250, 40));
        for (String item : items) {
            XSLFTextParagraph paragraph = box.addNewTextParagraph();
            paragraph.setIndentLevel(item.startsWith(" ") ? 1 : 0);
            paragraph.addNewTextRun().setText(item.strip());
        }
    }

    private static List<String> outcomes(Path file) {
        return Books.tieOut(file).figures().stream()
                .map(figure -> figure.outcome().word())
                .toList();
    }
}
