package dev.tieout.documents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tieout.registry.BadInputException;
import java.awt.geom.Rectangle2D;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.poi.xslf.usermodel.XSLFTextBox;
import org.apache.poi.xslf.usermodel.XSLFTextRun;
import org.apache.poi.xslf.usermodel.XSLFTextShape;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFParagraph;
import org.apache.poi.xwpf.usermodel.XWPFRun;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatsTest {
    @TempDir
    Path folder;

    @Test
    void aMemosFiguresAreMarkedAcrossItsRunsAndItsTextIsKept() throws IOException {
        Path file = folder.resolve("memo.docx");
        try (XWPFDocument memo = new XWPFDocument();
                OutputStream out = Files.newOutputStream(file)) {
            memo.createParagraph().createRun().setText("Report for Q2 2026");
            XWPFParagraph paragraph = memo.createParagraph();
            paragraph.createRun().setText("Revenue was $7.");
            paragraph.createRun().setText("11m, and opex was $2.9");
            paragraph.createRun().setText("9m in all.");
            memo.write(out);
        }
        TieOut tieOut = Books.tieOut(file);

        assertThat(Books.outcomes(tieOut)).containsExactly("paragraph 2 $7.11m ties", "paragraph 2 $2.99m differs");
        try (XWPFDocument marked =
                new XWPFDocument(new ByteArrayInputStream(tieOut.markedUp(file).orElseThrow()))) {
            List<XWPFRun> runs = marked.getParagraphs().get(1).getRuns();
            assertThat(runs.stream().map(XWPFRun::text).collect(Collectors.joining()))
                    .isEqualTo("Revenue was $7.11m, and opex was $2.99m in all.");
            assertThat(runs.stream()
                            .filter(run -> run.getCTR().xmlText().contains("FFB3B3"))
                            .map(XWPFRun::text))
                    .containsExactly("$2.9", "9m");
            assertThat(marked.getComments()[1].getText()).contains("$2.99m should be $2.88m");
        }
    }

    @Test
    void aLargeFigureOnASlideHasItsNameBesideIt() throws IOException {
        Path file = folder.resolve("deck.pptx");
        try (XMLSlideShow deck = new XMLSlideShow();
                OutputStream out = Files.newOutputStream(file)) {
            XSLFSlide slide = deck.createSlide();
            box(slide, 20, 10, "Q2 2026 at a glance");
            box(slide, 20, 100, "$7.1M");
            box(slide, 20, 140, "Revenue");
            box(slide, 300, 100, "131");
            box(slide, 300, 140, "Headcount");
            deck.write(out);
        }
        TieOut tieOut = Books.tieOut(file);

        assertThat(Books.outcomes(tieOut)).containsExactly("slide 1 $7.1M ties", "slide 1 131 differs");
        try (XMLSlideShow marked =
                new XMLSlideShow(new ByteArrayInputStream(tieOut.markedUp(file).orElseThrow()))) {
            XSLFSlide slide = marked.getSlides().get(0);
            XSLFTextRun run = ((XSLFTextShape) slide.getShapes().get(3))
                    .getTextParagraphs()
                    .get(0)
                    .getTextRuns()
                    .get(0);
            assertThat(run.getXmlObject().xmlText()).contains("highlight", "FFB3B3");
            assertThat(slide.getComments().get(1).getText()).contains("131 should be 141");
            assertThat(marked.getCommentAuthors().getAuthorById(0).getName()).isEqualTo("Tieout");
        }
    }

    private static void box(XSLFSlide slide, int x, int y, String words) {
        XSLFTextBox box = slide.createTextBox();
        box.setAnchor(new Rectangle2D.Double(x, y, 200, 40));
        box.setText(words);
    }

    @Test
    void aPdfsTableIsToldByWhereItsWordsStand() throws IOException {
        Path file = pdf(
                "",
                "50 Results, $000",
                "225 Q2 2026|375 Q2 2025",
                "200 Actual|270 Budget|350 Actual|420 Budget",
                "50 Revenue|205 7,108|278 6,824|355 4,526",
                "50 Operating|205 2,879|278 2,965|355 2,221|428 2,287",
                "50 expenses",
                "",
                "300 12");

        assertThat(Books.tieOut(file).figures())
                .map(figure -> figure.claimed() + " " + figure.outcome().word())
                .containsExactly(
                        "7,108 ties",
                        "6,824 ties",
                        "4,526 differs",
                        "2,879 ties",
                        "2,965 ties",
                        "2,221 ties",
                        "2,287 ties");
    }

    @Test
    void tablesSideBySideInAPdfKeepTheirOwnTitlesAndLabels() throws IOException {
        Path file = pdf(
                "",
                "50 Revenue by entity, $000|300 Opex by entity and in total, $000",
                "150 Q2 2026|400 Q2 2026|470 Q2 2025",
                "50 UK|160 2,409|300 Total|410 2,879|480 2,212",
                "50 Germany|168 970");

        assertThat(Books.tieOut(file).figures())
                .map(figure -> figure.claimed() + " " + figure.outcome().word())
                .containsExactly("2,409 ties", "970 ties", "2,879 ties", "2,212 differs");
    }

    @Test
    void aScanAPasswordAndADamagedFileAreRefusedByName() throws IOException {
        assertRefused(pdf(""), "has no text layer");
        assertRefused(pdf("secret", "50 Revenue was $1m."), "has a password");
        assertRefused(Files.writeString(folder.resolve("cut.pdf"), "%PDF-1.4\n1 0 obj"), "is damaged");
        assertRefused(Files.writeString(folder.resolve("cut.docx"), "PK\u0003\u0004 and no more"), "is damaged");
        assertRefused(
                Files.write(folder.resolve("locked.xlsx"), HexFormat.of().parseHex("d0cf11e0a1b11ae1")),
                "has a password");
        assertRefused(archive("broken.xlsx", "xl/workbook.xml", 1), "is damaged");
        assertRefused(Files.writeString(folder.resolve("words.md"), "Nothing to report."), "no figure");
        assertRefused(folder.resolve("missing.pptx"), "There is no file");
    }

    @Test
    void whatUnpacksPastALimitIsRefusedBeforeItIsParsed() throws IOException {
        assertRefused(archive("cells.xlsx", "xl/worksheets/sheet1.xml", 9), "unpack to over 6 MB");
        assertRefused(archive("pictures.pptx", "ppt/media/image1.png", 51), "unpacks to over 50 MB");
        Path many = Files.writeString(folder.resolve("many.csv"), ",Q2 2026\n" + "Revenue,5\n".repeat(12_001));
        assertThatThrownBy(() -> Books.tieOut(many)).hasMessageContaining("over 12,000 figures");
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> Books.tieOut(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file.toString(), cause);
    }

    private Path archive(String name, String part, int megabytes) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            out.putNextEntry(new ZipEntry(part));
            for (int count = 0; count < megabytes; count++) {
                out.write(new byte[1_000_000]);
            }
        }
        return folder.resolve(name);
    }

    /** Each line has its pieces between bars, each after its distance from the left. */
    private Path pdf(String password, String... lines) throws IOException {
        Path file = folder.resolve("pack.pdf");
        try (PDDocument document = new PDDocument()) {
            document.addPage(new PDPage());
            try (PDPageContentStream page = new PDPageContentStream(document, document.getPage(0))) {
                for (int line = 0; line < lines.length; line++) {
                    for (String piece : lines[line].isEmpty() ? new String[0] : lines[line].split("\\|")) {
                        page.beginText();
                        page.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 10);
                        page.newLineAtOffset(Integer.parseInt(piece.split(" ")[0]), 700 - 12 * line);
                        page.showText(piece.split(" ", 2)[1]);
                        page.endText();
                    }
                }
            }
            if (!password.isEmpty()) {
                document.protect(new StandardProtectionPolicy(password, password, new AccessPermission()));
            }
            document.save(file.toFile());
        }
        return file;
    }
}
