package dev.tieout.documents.internal.format;

import dev.tieout.documents.result.Outcome;

/** A colour and a comment for the characters from {@code start} to {@code end} of a text. */
public record Mark(int text, int start, int end, Outcome outcome, String comment) {
    static final String AUTHOR = "Tieout";

    /** As six hexadecimal digits. */
    String colour() {
        return switch (outcome) {
            case TIES -> "C6EFCE";
            case DIFFERS -> "FFB3B3";
            case UNVERIFIED, UNREADABLE -> "FFE699";
            case UNPLACED -> "D9D9D9";
        };
    }
}
