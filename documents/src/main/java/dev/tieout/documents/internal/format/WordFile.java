package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Document;
import dev.tieout.documents.internal.content.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.poi.xwpf.usermodel.XWPFComment;
import org.apache.poi.xwpf.usermodel.XWPFComments;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFStyle;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** A Word document's paragraphs, tables, text boxes and footnotes, with tracked changes taken as accepted. */
final class WordFile implements OfficeFile {
    private static final Pattern HEADING = Pattern.compile("(?i)heading ?(\\d)");
    private static final Pattern LIST = Pattern.compile("(?i)list(?: bullet| number| continue)?(?: (\\d))?");
    private static final int TWIPS_PER_SPACE = 100;

    private static final List<String> AFTER_SHADING =
            List.of("fitText vertAlign rtl cs em lang eastAsianLayout specVanish oMath rPrChange".split(" "));

    private final XWPFDocument document;
    private final List<List<Element>> texts = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private final Outline outline = new Outline();
    private int paragraphs;
    private int tables;

    WordFile(XWPFDocument document) {
        this.document = document;
    }

    @Override
    public Document read() {
        Node body = document.getDocument().getBody().getDomNode();
        read(body);
        Stream.concat(document.getFootnotes().stream(), document.getEndnotes().stream())
                .forEach(note -> {
                    List<Element> own = Xml.outermost(note.getCTFtnEdn().getDomNode(), "p");
                    blocks.add(new Block.Heading(1, new Text(-1, "", "")));
                    blocks.add(new Block.Passage(text("footnote " + note.getId(), own), ""));
                });
        List<String> notes = new ArrayList<>();
        int pictures = Xml.outermost(body, "pic", "chart", "object").size();
        if (pictures > 0) {
            notes.add("Pictures, charts and embedded objects were not read: " + pictures + ".");
        }
        if (Stream.concat(document.getHeaderList().stream(), document.getFooterList().stream())
                .anyMatch(margin -> margin.getText().matches("(?s).*(\\p{Sc} ?\\d|\\d%).*"))) {
            notes.add("The figures in headers and footers were not read.");
        }
        return new Document(blocks, notes);
    }

    private void read(Node parent) {
        for (Element element : Xml.outermost(parent, "p", "tbl")) {
            if (Xml.is(element, "tbl")) {
                table(element);
            } else {
                paragraph(element);
                Xml.outermost(element, "txbxContent").forEach(this::read);
            }
        }
    }

    private void paragraph(Element paragraph) {
        String words = Runs.text(List.of(paragraph));
        String style = Xml.at(paragraph, "pPr", "pStyle")
                .map(id -> styleName(Xml.attribute(id, "val")))
                .orElse("");
        if (words.isBlank() || style.matches("(?i)toc ?\\d")) {
            return;
        }
        Text text = text("paragraph " + ++paragraphs, List.of(paragraph));
        Matcher heading = HEADING.matcher(style);
        if (style.matches("(?i)(sub)?title")) {
            blocks.add(new Block.Heading(style.equalsIgnoreCase("title") ? -1 : 0, text));
        } else if (heading.matches()) {
            blocks.add(new Block.Heading(Integer.parseInt(heading.group(1)), text));
        } else {
            blocks.add(outline.block(text, depth(paragraph, style), isBold(paragraph)));
            return;
        }
        outline.clear();
    }

    /** How deep a paragraph stands in a list, by its numbering or its style. */
    private static int depth(Element paragraph, String style) {
        Matcher list = LIST.matcher(style);
        int styled = list.matches() ? Integer.parseInt(Objects.requireNonNullElse(list.group(1), "1")) : 0;
        return Math.max(styled, Xml.number(Xml.at(paragraph, "pPr", "numPr", "ilvl"), "val", -1) + 1);
    }

    private static boolean isBold(Element paragraph) {
        return Xml.outermost(paragraph, "r").stream()
                .allMatch(run -> Xml.at(run, "rPr", "b")
                        .filter(bold -> !Xml.attribute(bold, "val").matches("0|false"))
                        .isPresent());
    }

    /** A style's id is translated, and its name is not. */
    private String styleName(String id) {
        XWPFStyle style =
                document.getStyles() == null ? null : document.getStyles().getStyle(id);
        return style == null || style.getName() == null ? id : style.getName();
    }

    private void table(Element table) {
        String name = "table " + ++tables;
        List<List<Cell>> rows = new ArrayList<>();
        List<Element> nested = new ArrayList<>();
        for (Element row : Xml.outermost(table, "tr")) {
            List<Cell> cells = new ArrayList<>();
            int column = Xml.number(Xml.at(row, "trPr", "gridBefore"), "val", 0);
            for (Element cell : Xml.outermost(row, "tc")) {
                int span = Xml.number(Xml.at(cell, "tcPr", "gridSpan"), "val", 1);
                List<Element> content = Xml.outermost(cell, "p", "tbl");
                content.stream().filter(part -> Xml.is(part, "tbl")).forEach(nested::add);
                Text text = text(
                        name + ", row " + (rows.size() + 1) + ", column " + (column + 1),
                        content.stream().filter(part -> Xml.is(part, "p")).toList());
                if (!text.words().isBlank()) {
                    int indent = Xml.number(Xml.at(cell, "p", "pPr", "ind"), "left", 0) / TWIPS_PER_SPACE;
                    cells.add(Cell.of(text, column, span, indent));
                }
                column += span;
            }
            rows.add(cells);
        }
        blocks.add(new Block.Grid(rows));
        nested.forEach(this::table);
    }

    private Text text(String at, List<Element> own) {
        texts.add(own);
        return new Text(texts.size() - 1, at, Runs.text(own));
    }

    @Override
    public void write(List<Mark> marks, OutputStream out) throws IOException {
        XWPFComments comments = document.createComments();
        BigInteger id = comments.getComments().stream()
                .map(comment -> new BigInteger(comment.getId()))
                .reduce(BigInteger.ZERO, BigInteger::max);
        for (Mark mark : marks) {
            List<Element> runs = Runs.isolate(texts.get(mark.text()), mark.start(), mark.end());
            if (runs.isEmpty()) {
                continue;
            }
            id = id.add(BigInteger.ONE);
            XWPFComment comment = comments.createComment(id);
            comment.setAuthor(Mark.AUTHOR);
            mark.comment()
                    .lines()
                    .forEach(line -> comment.createParagraph().createRun().setText(line));
            for (Element run : runs) {
                Element shading = Runs.addProperty(run, "shd", AFTER_SHADING);
                set(set(shading, "val", "clear"), "fill", mark.colour());
            }
            anchor(runs.get(0), runs.get(runs.size() - 1), id.toString());
        }
        document.write(out);
    }

    private static void anchor(Element first, Element last, String id) {
        first.getParentNode().insertBefore(set(Xml.like(first, "commentRangeStart"), "id", id), first);
        Node next = last.getNextSibling();
        Element reference = Xml.like(last, "r");
        reference.appendChild(set(Xml.like(last, "commentReference"), "id", id));
        last.getParentNode().insertBefore(set(Xml.like(last, "commentRangeEnd"), "id", id), next);
        last.getParentNode().insertBefore(reference, next);
    }

    private static Element set(Element element, String attribute, String value) {
        element.setAttributeNS(element.getNamespaceURI(), "w:" + attribute, value);
        return element;
    }

    @Override
    public void close() throws IOException {
        document.close();
    }
}
