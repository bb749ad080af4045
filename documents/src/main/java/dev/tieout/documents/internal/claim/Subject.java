package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Token;
import java.util.List;

/** What a clause is about, and hands on to the next. */
record Subject(List<String> metrics, List<Terms> values, List<Token> time, boolean loss, List<Token> qualifiers) {
    static final Subject NONE = new Subject(List.of(), List.of(), List.of(), false, List.of());
}
