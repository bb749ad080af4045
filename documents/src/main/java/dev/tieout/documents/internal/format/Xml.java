package dev.tieout.documents.internal.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Steps through the elements of an Office file, by their local names. */
final class Xml {
    private Xml() {}

    static List<Element> children(Node parent) {
        List<Element> found = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element element) {
                found.add(element);
            }
        }
        return found;
    }

    static List<Element> children(Node parent, String name) {
        return children(parent).stream().filter(child -> is(child, name)).toList();
    }

    static Optional<Element> at(Node parent, String... path) {
        Optional<Element> found = children(parent, path[0]).stream().findFirst();
        return path.length == 1 ? found : found.flatMap(child -> at(child, Arrays.copyOfRange(path, 1, path.length)));
    }

    /** The outermost elements with one of the names. A fallback repeats what stands before it, and is left out. */
    static List<Element> outermost(Node parent, String... names) {
        List<Element> found = new ArrayList<>();
        for (Element child : children(parent)) {
            if (List.of(names).contains(child.getLocalName())) {
                found.add(child);
            } else if (!is(child, "Fallback") && !is(child, "del") && !is(child, "moveFrom")) {
                found.addAll(outermost(child, names));
            }
        }
        return found;
    }

    static boolean is(Element element, String name) {
        return name.equals(element.getLocalName());
    }

    static String text(Node element) {
        StringBuilder text = new StringBuilder();
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            text.append(child instanceof Element ? text(child) : Objects.requireNonNullElse(child.getNodeValue(), ""));
        }
        return text.toString();
    }

    /** An attribute in the element's own namespace or in none; empty if it is absent. */
    static String attribute(Element element, String name) {
        String plain = Objects.requireNonNullElse(element.getAttribute(name), "");
        return plain.isEmpty()
                ? Objects.requireNonNullElse(element.getAttributeNS(element.getNamespaceURI(), name), "")
                : plain;
    }

    static int number(Optional<Element> element, String attribute, int otherwise) {
        return element.map(found -> attribute(found, attribute))
                .filter(digits -> digits.matches("\\d{1,9}"))
                .map(Integer::valueOf)
                .orElse(otherwise);
    }

    /** A new element in the namespace of another. */
    static Element like(Element other, String name) {
        String prefix = other.getPrefix() == null || other.getPrefix().isEmpty() ? "" : other.getPrefix() + ":";
        return other.getOwnerDocument().createElementNS(other.getNamespaceURI(), prefix + name);
    }
}
