package dev.tieout.documents.internal.format;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Document;
import dev.tieout.documents.internal.content.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.parser.Parser;

/** The headings, paragraphs, lists and tables of a Markdown file. */
final class MarkdownFile {
    private final List<Block> blocks = new ArrayList<>();
    private final Outline outline = new Outline();
    private int texts;
    private int paragraphs;
    private int tables;

    private MarkdownFile() {}

    static Document read(String source) {
        MarkdownFile file = new MarkdownFile();
        file.add(Parser.builder()
                .extensions(List.of(TablesExtension.create()))
                .build()
                .parse(source.replaceFirst("^\ufeff", "")));
        return new Document(file.blocks, List.of());
    }

    private void add(Node node) {
        if (node instanceof Heading heading) {
            outline.clear();
            blocks.add(new Block.Heading(heading.getLevel(), paragraph(words(node))));
        } else if (node instanceof TableBlock) {
            table(node);
        } else if (node instanceof Paragraph) {
            Text text = paragraph(words(node));
            long depth = Stream.iterate(node, Objects::nonNull, Node::getParent)
                    .filter(ListItem.class::isInstance)
                    .count();
            boolean bold = node.getFirstChild() instanceof StrongEmphasis name
                    && words(name).length() + 1 >= text.words().length();
            blocks.add(outline.block(text, (int) depth, bold));
        } else if (node instanceof FencedCodeBlock code) {
            passage(code.getLiteral());
        } else if (node instanceof IndentedCodeBlock code) {
            passage(code.getLiteral());
        } else if (node instanceof HtmlBlock html) {
            passage(html.getLiteral().replaceAll("<[^<>]*>", " "));
        } else {
            children(node).forEach(this::add);
        }
    }

    private void passage(String words) {
        blocks.add(new Block.Passage(paragraph(words), ""));
    }

    private Text paragraph(String words) {
        return new Text(texts++, "paragraph " + ++paragraphs, words);
    }

    private void table(Node table) {
        String name = "table " + ++tables;
        List<List<Cell>> rows = new ArrayList<>();
        children(table).stream().flatMap(part -> children(part).stream()).forEach(row -> {
            List<Node> all = children(row);
            List<Cell> cells = new ArrayList<>();
            for (int column = 0; column < all.size(); column++) {
                String at = name + ", row " + (rows.size() + 1) + ", column " + (column + 1);
                cells.add(Cell.of(new Text(texts++, at, words(all.get(column))), column, 1, 0));
            }
            cells.removeIf(cell -> cell.words().isEmpty());
            rows.add(cells);
        });
        blocks.add(new Block.Grid(rows));
    }

    private static String words(Node node) {
        if (node instanceof org.commonmark.node.Text text) {
            return text.getLiteral();
        } else if (node instanceof Code code) {
            return code.getLiteral();
        } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
            return node instanceof HardLineBreak ? "\n" : " ";
        }
        return children(node).stream().map(MarkdownFile::words).collect(Collectors.joining());
    }

    private static List<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }
}
