package dev.tieout.documents.result;

import java.util.List;

/** A fault that the documents show by themselves, whatever the controls say. The first figure is the one it is about. */
public record Finding(Kind kind, String message, List<Figure> figures) {
    public enum Kind {
        /** A total is not the sum of its parts. */
        FOOTING,
        /** One figure is printed differently in two places. */
        INCONSISTENT
    }
}
