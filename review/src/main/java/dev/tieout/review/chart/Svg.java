package dev.tieout.review.chart;

import java.awt.Dimension;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** A drawing as SVG whose text stays text. */
public final class Svg {
    private static final String FAMILIES =
            Style.FAMILIES.stream().map(name -> "'" + name + "',").collect(Collectors.joining()) + "sans-serif";

    private Svg() {}

    public static String of(Drawing drawing, int width) {
        try {
            Document document = DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .newDocument();
            Transformer transformer = TransformerFactory.newDefaultInstance().newTransformer();
            transformer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
            StringWriter out = new StringWriter();
            transformer.transform(new DOMSource(draw(drawing, width, document)), new StreamResult(out));
            return out.toString();
        } catch (ParserConfigurationException | TransformerException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Element draw(Drawing drawing, int width, Document document) {
        Style style = Style.installed();
        SVGGeneratorContext context = SVGGeneratorContext.createDefault(document);
        context.setComment(null);
        context.setPrecision(1);
        SVGGraphics2D canvas = new SVGGraphics2D(context, false);
        int height = drawing.height(style, width);
        canvas.setSVGCanvasSize(new Dimension(width, height));
        drawing.draw(canvas, style, width);
        Element root = canvas.getRoot();
        simplify(root);
        root.setAttribute("viewBox", "0 0 " + width + " " + height);
        root.setAttribute("font-family", FAMILIES);
        root.setAttribute("role", "img");
        Element title = document.createElementNS(root.getNamespaceURI(), "title");
        title.setTextContent(drawing.description());
        root.insertBefore(title, root.getFirstChild());
        return root;
    }

    /** Nothing is drawn outside its plot, and the ids of clips would clash between the charts of one page. */
    private static void simplify(Element element) {
        List.of("clip-path", "font-family", "text-rendering", "xml:space").forEach(element::removeAttribute);
        for (Node child = element.getFirstChild(); child != null; ) {
            Node next = child.getNextSibling();
            if (child.getNodeName().equals("defs")) {
                element.removeChild(child);
            } else if (child instanceof Element inner) {
                simplify(inner);
            }
            child = next;
        }
    }
}
