package dev.tieout.documents.internal.format;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.w3c.dom.Element;

/** The runs of text in a paragraph of a document or a slide, which both keep in the same way. */
final class Runs {
    private Runs() {}

    static String text(List<Element> paragraphs) {
        return paragraphs.stream()
                .map(paragraph -> of(paragraph).stream().map(Runs::text).collect(Collectors.joining()))
                .collect(Collectors.joining(" "));
    }

    /** The runs that hold just these characters of the paragraphs' text. Runs that hold others too are split. */
    static List<Element> isolate(List<Element> paragraphs, int start, int end) {
        List<Element> found = new ArrayList<>();
        int at = 0;
        for (Element paragraph : paragraphs) {
            for (Element whole : of(paragraph)) {
                int length = text(whole).length();
                if (at < end && at + length > start && length > 0) {
                    Element run = start > at ? split(whole, start - at) : whole;
                    if (end < at + length) {
                        split(run, end - Math.max(at, start));
                    }
                    found.add(run);
                }
                at += length;
            }
            at++;
        }
        return found;
    }

    /** Adds a child to a run's properties, before the first of those that the schema puts after it. */
    static Element addProperty(Element run, String name, List<String> later) {
        Element properties = Xml.at(run, "rPr")
                .orElseGet(() -> (Element) run.insertBefore(Xml.like(run, "rPr"), run.getFirstChild()));
        Xml.children(properties, name).forEach(properties::removeChild);
        Element next = Xml.children(properties).stream()
                .filter(child -> later.contains(child.getLocalName()))
                .findFirst()
                .orElse(null);
        return (Element) properties.insertBefore(Xml.like(run, name), next);
    }

    private static List<Element> of(Element paragraph) {
        return Xml.outermost(paragraph, "r", "br");
    }

    /** A raised run is a footnote's mark, and would else become a digit of the figure before it. */
    private static String text(Element run) {
        if (Xml.is(run, "br")) {
            return "\n";
        }
        String text = Xml.children(run).stream().map(Runs::part).collect(Collectors.joining());
        boolean raised = Xml.at(run, "rPr", "vertAlign")
                        .filter(align -> Xml.attribute(align, "val").equals("superscript"))
                        .isPresent()
                || Xml.number(Xml.at(run, "rPr"), "baseline", 0) > 0;
        return raised ? " ".repeat(text.length()) : text;
    }

    private static String part(Element child) {
        return switch (child.getLocalName()) {
            case "t" -> Xml.text(child);
            case "tab" -> "\t";
            case "br", "cr" -> "\n";
            case "noBreakHyphen" -> "-";
            default -> "";
        };
    }

    /** Leaves so many characters in the run, and returns a new one with the rest. */
    private static Element split(Element run, int kept) {
        Element rest = Xml.like(run, "r");
        run.getParentNode().insertBefore(rest, run.getNextSibling());
        int at = 0;
        for (Element child : Xml.children(run)) {
            String text = part(child);
            if (Xml.is(child, "rPr")) {
                rest.appendChild(child.cloneNode(true));
            } else if (at >= kept) {
                rest.appendChild(child);
            } else if (at + text.length() > kept) {
                rest.appendChild(textElement(run, text.substring(kept - at)));
                run.replaceChild(textElement(run, text.substring(0, kept - at)), child);
            }
            at += text.length();
        }
        return rest;
    }

    private static Element textElement(Element run, String text) {
        Element element = Xml.like(run, "t");
        if (run.getNamespaceURI().contains("wordprocessingml")) {
            element.setAttributeNS(javax.xml.XMLConstants.XML_NS_URI, "xml:space", "preserve");
        }
        element.appendChild(run.getOwnerDocument().createTextNode(text));
        return element;
    }
}
