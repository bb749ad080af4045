package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Document;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.sheet.Sheet;
import dev.tieout.documents.sheet.SheetOptions;
import dev.tieout.registry.BadInputException;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.AtomicFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.poi.openxml4j.util.ZipSecureFile;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.jspecify.annotations.Nullable;

/** Reads a file of any format. Whatever is wrong with it is a {@link BadInputException} that names it. */
public final class Formats {
    static final int MOST_CELLS = 200_000;
    private static final long MEGABYTE = 1_000_000;
    private static final long LARGEST_FILE = 30 * MEGABYTE;
    private static final long LARGEST_UNPACKED = 50 * MEGABYTE;
    private static final long MOST_XML = 6 * MEGABYTE;
    private static final long LARGEST_TEXT = 2 * MEGABYTE;

    /** What a file's first bytes, or else its name, show it to be. */
    public enum Kind {
        WORKBOOK,
        WORD,
        DECK,
        PDF,
        MARKDOWN,
        CSV;

        public boolean canBeMarked() {
            return this == WORKBOOK || this == WORD || this == DECK;
        }
    }

    static {
        // The sizes are limited here. POI's own guard would refuse a sheet for being repetitive.
        ZipSecureFile.setMinInflateRatio(0);
    }

    private Formats() {}

    public static Kind kindOf(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new BadInputException(
                    Files.exists(file)
                            ? file + " is a folder or a pipe. Name a file."
                            : "There is no file " + file + ". Check its name and folder.");
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            requireUnder(file, Files.size(file), LARGEST_FILE, "is");
            String start = HexFormat.of().formatHex(bytes.readNBytes(4));
            String name = file.toString().toLowerCase(Locale.ROOT);
            if (start.equals("d0cf11e0")) {
                throw new BadInputException(file + " has a password, or is in an old format such as .xls or .doc."
                        + " Save it as .xlsx, .docx or .pptx with no password.");
            } else if (start.equals("504b0304")) {
                return packaged(file);
            } else if (start.equals("25504446") || name.endsWith(".pdf")) {
                return Kind.PDF;
            } else if (name.matches("(?s).*\\.(xls|doc|ppt)[xm]?")) {
                throw damaged(file, null);
            } else if (name.matches("(?s).*\\.(png|jpe?g|gif|tiff?|html?|rtf|json|xml)")) {
                throw unknown(file);
            }
            return name.matches("(?s).*\\.(md|markdown)") ? Kind.MARKDOWN : Kind.CSV;
        } catch (java.util.zip.ZipException | java.io.EOFException e) {
            throw damaged(file, e);
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be read: " + AtomicFile.reason(e) + ".", e);
        }
    }

    public static Document read(Path file, Kind kind, SheetOptions options) {
        try {
            if (kind.canBeMarked()) {
                try (OfficeFile office = open(file, kind)) {
                    return office.read();
                }
            }
            if (kind == Kind.PDF) {
                return PdfFile.read(file);
            }
            requireUnder(file, Files.size(file), LARGEST_TEXT, "is");
            return kind == Kind.CSV
                    ? csv(file, options)
                    : MarkdownFile.read(Files.readString(file, options.encoding()));
        } catch (CharacterCodingException e) {
            throw new BadInputException(
                    file + " is not " + options.encoding() + " text. Name its encoding with --encoding.", e);
        } catch (OutOfMemoryError e) {
            // What a PDF's streams unpack to is not known until they are read.
            throw new BadInputException(
                    file + " unpacks to more than the memory holds. Split it, or save it again.", e);
        } catch (BadInputException e) {
            throw e;
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw damaged(file, e);
        }
    }

    /** A copy of a workbook, a document or a deck with marks. The marks are asked for once it has been read. */
    public static byte[] markedUp(Path file, Kind kind, Function<Document, List<Mark>> marks) {
        try (OfficeFile office = open(file, kind)) {
            ByteArrayOutputStream copy = new ByteArrayOutputStream();
            office.write(marks.apply(office.read()), copy);
            return copy.toByteArray();
        } catch (OutOfMemoryError e) {
            throw new BadInputException(
                    file + " is too large to be marked up in the memory that there is. Split it.", e);
        } catch (IOException e) {
            throw damaged(file, e);
        }
    }

    /** From a stream, so that the library has no way to write to the original. */
    private static OfficeFile open(Path file, Kind kind) throws IOException {
        try (InputStream bytes = Files.newInputStream(file)) {
            return switch (kind) {
                case WORKBOOK -> new WorkbookFile(new XSSFWorkbook(bytes));
                case WORD -> new WordFile(new XWPFDocument(bytes));
                default -> new DeckFile(new XMLSlideShow(bytes));
            };
        }
    }

    private static Document csv(Path file, SheetOptions options) {
        List<List<Cell>> rows = new ArrayList<>();
        int[] count = {0};
        Sheet.eachCsvRow(file, options, row -> {
            List<Cell> cells = new ArrayList<>();
            for (int column = 0; column < row.size() && !options.skipped().contains(row.line()); column++) {
                if (!row.cell(column).isBlank()) {
                    String at = CellReference.convertNumToColString(column) + (rows.size() + 1);
                    cells.add(Cell.of(new Text(count[0]++, at, row.cell(column)), column, 1, 0));
                }
            }
            rows.add(cells);
            if (Math.max(count[0], rows.size()) > MOST_CELLS) {
                throw new BadInputException(file + " has over " + Prose.count(MOST_CELLS, "cell") + ". Split it.");
            }
        });
        return new Document(List.of(new Block.Grid(rows)), List.of());
    }

    /** Counts the bytes that really unpack, since the sizes that an archive states may be false. */
    private static Kind packaged(Path file) throws IOException {
        Set<String> folders = new HashSet<>();
        long all = 0;
        long xml = 0;
        byte[] buffer = new byte[1 << 16];
        try (ZipFile archive = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(archive.entries())) {
                folders.add(entry.getName().replaceFirst("(?s)/.*", ""));
                boolean isXml = entry.getName().matches("(?is).*\\.(xml|rels|vml)");
                try (InputStream part = archive.getInputStream(entry)) {
                    for (int read = part.read(buffer); read >= 0; read = part.read(buffer)) {
                        all += read;
                        xml += isXml ? read : 0;
                        requireUnder(file, all, LARGEST_UNPACKED, "unpacks to");
                        requireUnder(file, xml, MOST_XML, "has text and cells that unpack to");
                    }
                }
            }
        }
        if (Collections.disjoint(folders, List.of("xl", "word", "ppt"))) {
            throw unknown(file);
        }
        return folders.contains("xl") ? Kind.WORKBOOK : folders.contains("word") ? Kind.WORD : Kind.DECK;
    }

    private static void requireUnder(Path file, long size, long limit, String verb) {
        if (size > limit) {
            throw new BadInputException(file + " " + verb + " over " + limit / MEGABYTE
                    + " MB, which is the limit. Split it, or leave out its data sheets and pictures.");
        }
    }

    private static BadInputException unknown(Path file) {
        return new BadInputException(file + " is none of xlsx, CSV, docx, pptx, Markdown and PDF. Save it as one.");
    }

    private static BadInputException damaged(Path file, @Nullable Throwable cause) {
        String message = file + " is damaged, or is not what its name says. Open it and save it again.";
        return cause == null ? new BadInputException(message) : new BadInputException(message, cause);
    }
}
