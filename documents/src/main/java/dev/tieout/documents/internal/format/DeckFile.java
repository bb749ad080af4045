package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Document;
import dev.tieout.documents.internal.content.Text;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFGraphicFrame;
import org.apache.poi.xslf.usermodel.XSLFGroupShape;
import org.apache.poi.xslf.usermodel.XSLFPictureShape;
import org.apache.poi.xslf.usermodel.XSLFShape;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.poi.xslf.usermodel.XSLFTable;
import org.apache.poi.xslf.usermodel.XSLFTableCell;
import org.apache.poi.xslf.usermodel.XSLFTableRow;
import org.apache.poi.xslf.usermodel.XSLFTextShape;
import org.w3c.dom.Element;

/** The titles, text, tables and charts of the slides that are shown. */
final class DeckFile implements OfficeFile {
    private static final Pattern ONLY_A_FIGURE =
            Pattern.compile("[^\\p{L}\\d]*\\p{Lu}{0,3} ?\\p{Sc}?\\d[\\d.,]* ?\\p{L}{0,8}\\W*");
    private static final int LONGEST_LABEL = 60;
    private static final int LABEL_REACH = 60;
    private static final int ALIGNED = 20;
    private static final List<String> AFTER_HIGHLIGHT =
            List.of("uLnTx uLn uFillTx uFill latin ea cs sym hlinkClick hlinkMouseOver rtl extLst".split(" "));

    /** @param paragraphs none for a chart's figure */
    private record Source(XSLFSlide slide, XSLFShape shape, List<Element> paragraphs) {}

    private final XMLSlideShow deck;
    private final List<Source> sources = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    DeckFile(XMLSlideShow deck) {
        this.deck = deck;
    }

    @Override
    public Document read() {
        for (XSLFSlide slide : deck.getSlides()) {
            if (slide.isHidden()) {
                notes.add("The hidden slide " + slide.getSlideNumber() + " was not read.");
            } else {
                read(slide);
            }
        }
        return new Document(blocks, notes.stream().distinct().toList());
    }

    private void read(XSLFSlide slide) {
        List<XSLFShape> shapes = new ArrayList<>(flattened(slide.getShapes()));
        shapes.removeIf(shape -> isPlaceholder(shape, "SLIDE_NUMBER|DATETIME"));
        shapes.sort(Comparator.comparingDouble(shape -> box(shape).getY()));
        // A slide without a title's placeholder has its title in the topmost line of text.
        Optional<XSLFShape> title = shapes.stream()
                .filter(shape -> isPlaceholder(shape, "TITLE|CENTERED_TITLE"))
                .findFirst()
                .or(() -> shapes.stream()
                        .filter(shape -> !paragraphs(shape).isEmpty())
                        .limit(1)
                        .filter(shape -> paragraphs(shape).size() == 1 && !isFigure(words(shape)))
                        .findFirst());
        blocks.add(new Block.Heading(
                1, title.map(shape -> text(slide, shape, paragraphs(shape))).orElse(new Text(-1, "", ""))));
        title.ifPresent(shapes::remove);
        if (slide.getNotes() != null
                && slide.getNotes().getShapes().stream()
                        .anyMatch(shape ->
                                isPlaceholder(shape, "BODY") && words(shape).matches("(?s).*\\d.*"))) {
            notes.add("The speaker's notes of slide " + slide.getSlideNumber() + " were not read.");
        }
        for (XSLFShape shape : shapes) {
            if (shape instanceof XSLFTable table) {
                table(slide, table);
            } else if (shape instanceof XSLFGraphicFrame frame && frame.hasChart()) {
                blocks.add(ChartData.of(frame.getChart().getCTChartSpace().getDomNode(), words -> {
                    sources.add(new Source(slide, shape, List.of()));
                    return new Text(sources.size() - 1, "slide " + slide.getSlideNumber(), words);
                }));
            } else if (shape instanceof XSLFGraphicFrame || shape instanceof XSLFPictureShape) {
                notes.add("A picture or an embedded object on slide " + slide.getSlideNumber() + " was not read.");
            } else {
                passages(slide, shape, shapes);
            }
        }
    }

    private void passages(XSLFSlide slide, XSLFShape shape, List<XSLFShape> shapes) {
        Outline outline = new Outline();
        columnHead(shape, shapes).ifPresent(head -> outline.next(new Text(-1, "", words(head)), -1, false));
        for (Element paragraph : paragraphs(shape)) {
            Text text = text(slide, shape, List.of(paragraph));
            boolean bold = Xml.outermost(paragraph, "r").stream()
                    .allMatch(run -> Xml.at(run, "rPr")
                            .filter(font -> Xml.attribute(font, "b").matches("1|true"))
                            .isPresent());
            List<Text> under = outline.next(text, Xml.number(Xml.at(paragraph, "pPr"), "lvl", 0), bold);
            blocks.add(
                    isFigure(text.words())
                            ? new Block.Passage(text, label(paragraph, shape, shapes))
                            : new Block.Passage(text, "", under));
        }
    }

    /** A box of one line heads the box of the same width right under it, unless it is the label of a large figure. */
    private static Optional<XSLFShape> columnHead(XSLFShape own, List<XSLFShape> shapes) {
        Rectangle2D box = box(own);
        List<XSLFShape> above = shapes.stream()
                .filter(shape -> !paragraphs(shape).isEmpty() && box(shape).getY() < box.getY())
                .filter(shape -> Math.abs(box(shape).getX() - box.getX())
                                + Math.abs(box(shape).getWidth() - box.getWidth())
                        < ALIGNED)
                .toList();
        return above.stream()
                .reduce((farther, nearer) -> nearer)
                .filter(head ->
                        paragraphs(head).size() == 1 && box.getY() - box(head).getMaxY() < LABEL_REACH)
                .filter(head -> above.stream().noneMatch(shape -> isFigure(words(shape))));
    }

    /** A large figure has its name in the same box, or in the nearest one above or below it. */
    private static String label(Element paragraph, XSLFShape own, List<XSLFShape> shapes) {
        List<Element> all = paragraphs(own);
        if (all.size() > 1) {
            boolean figuresFirst = isFigure(Runs.text(all.subList(0, 1)));
            int index = all.indexOf(paragraph) + (figuresFirst ? 1 : -1);
            return index < all.size() ? Runs.text(List.of(all.get(index))) : "";
        }
        Rectangle2D box = box(own);
        Function<XSLFShape, Double> distance = shape -> Math.abs(box(shape).getCenterY() - box.getCenterY())
                - (box(shape).getHeight() + box.getHeight()) / 2;
        return shapes.stream()
                .filter(shape ->
                        words(shape).matches("(?s).*\\p{L}.*") && words(shape).length() < LONGEST_LABEL)
                .filter(shape -> !isFigure(words(shape)) && distance.apply(shape) < LABEL_REACH)
                .filter(shape -> Math.abs(box(shape).getCenterX() - box.getCenterX()) < box.getWidth() / 2)
                .min(Comparator.comparing((XSLFShape shape) -> words(shape).matches("(?s).*[%\\p{Sc}].*"))
                        .thenComparing(distance))
                .map(DeckFile::words)
                .orElse("");
    }

    private void table(XSLFSlide slide, XSLFTable table) {
        List<List<Cell>> rows = new ArrayList<>();
        for (XSLFTableRow row : table.getRows()) {
            List<Cell> cells = new ArrayList<>();
            for (int column = 0; column < row.getCells().size(); column++) {
                XSLFTableCell cell = row.getCells().get(column);
                if (!cell.isMerged() && !paragraphs(cell).isEmpty()) {
                    cells.add(Cell.of(text(slide, table, paragraphs(cell)), column, cell.getGridSpan(), 0));
                }
            }
            rows.add(cells);
        }
        blocks.add(new Block.Grid(rows));
    }

    private Text text(XSLFSlide slide, XSLFShape shape, List<Element> paragraphs) {
        sources.add(new Source(slide, shape, paragraphs));
        return new Text(sources.size() - 1, "slide " + slide.getSlideNumber(), Runs.text(paragraphs));
    }

    private static List<XSLFShape> flattened(List<XSLFShape> shapes) {
        return shapes.stream()
                .flatMap(shape -> shape instanceof XSLFGroupShape group
                        ? flattened(group.getShapes()).stream()
                        : Stream.of(shape))
                .toList();
    }

    private static List<Element> paragraphs(XSLFShape shape) {
        return shape instanceof XSLFTextShape
                ? Xml.outermost(shape.getXmlObject().getDomNode(), "p").stream()
                        .filter(paragraph -> !Runs.text(List.of(paragraph)).isBlank())
                        .toList()
                : List.of();
    }

    private static String words(XSLFShape shape) {
        return Runs.text(paragraphs(shape));
    }

    private static boolean isFigure(String words) {
        return ONLY_A_FIGURE.matcher(words.strip()).matches() && !words.strip().matches("(?:[QH]|FY ?)\\d.*");
    }

    private static boolean isPlaceholder(XSLFShape shape, String kinds) {
        return shape instanceof XSLFTextShape text
                && String.valueOf(text.getTextType()).matches(kinds);
    }

    private static Rectangle2D box(XSLFShape shape) {
        return Objects.requireNonNullElse(shape.getAnchor(), new Rectangle2D.Double());
    }

    @Override
    public void write(List<Mark> marks, OutputStream out) throws IOException {
        SlideComments comments = new SlideComments(deck);
        for (Mark mark : marks) {
            Source source = sources.get(mark.text());
            for (Element run : Runs.isolate(source.paragraphs(), mark.start(), mark.end())) {
                Element colour = Xml.like(run, "srgbClr");
                colour.setAttribute("val", mark.colour());
                Runs.addProperty(run, "highlight", AFTER_HIGHLIGHT).appendChild(colour);
            }
            comments.add(source.slide(), box(source.shape()), mark.comment());
        }
        comments.save();
        deck.write(out);
    }

    @Override
    public void close() throws IOException {
        deck.close();
    }
}
