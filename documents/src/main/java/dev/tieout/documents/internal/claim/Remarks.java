package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Token;

/** Tells the clauses with no figure that only comment, and leave the subject as it is. */
final class Remarks {
    private Remarks() {}

    /** "Our largest cost" after "Hosting," and "a record" after a figure say nothing that later clauses take up. */
    static boolean is(Assertion assertion, Subject about, boolean afterFigure, boolean started, Subject frame) {
        boolean unknown = !assertion.terms.unknown.isEmpty();
        boolean named = about.hasMetric() || !about.values().isEmpty();
        if (assertion.clause.inBrackets()) {
            return unknown || afterFigure;
        }
        if (!named && !frame.time().isEmpty() && isApposition(assertion)) {
            return true;
        }
        if (assertion.startsWithVerb() && afterFigure && assertion.clause.has("is|are|was|were|remains?")) {
            return unknown && !assertion.terms.hasName() && assertion.terms.time.isEmpty();
        }
        return started
                && !assertion.hasVerb()
                && ((unknown
                                && !assertion.terms.hasName()
                                && (named || afterFigure)
                                && startsWith(assertion.clause, "a|an|our|the|its|in|.*ing"))
                        || (named
                                && (unknown
                                        || (about.namesAccount() && !afterFigure && assertion.clause.opensWith(",")))
                                && startsWith(assertion.clause, "our|the|its|a|an")));
    }

    /** In "In 2015, our first year,", the second time only describes the first. */
    private static boolean isApposition(Assertion assertion) {
        return assertion.clause.opensWith(",")
                && !assertion.hasVerb()
                && !assertion.terms.hasName()
                && !assertion.clause.has(Token.PERIOD)
                && !UnknownWords.changesBasis(assertion.clause.tokens())
                && (startsWith(assertion.clause, "our|the|its|a|an")
                        || (startsWith(assertion.clause, "PRIOR_YEAR") && !assertion.terms.unknown.isEmpty()));
    }

    static boolean startsWith(Clause clause, String words) {
        return clause.before().get(0).word().matches(words);
    }
}
