package dev.tieout.documents.internal.claim;

import java.math.BigDecimal;
import java.util.List;

/**
 * One way to read a figure.
 *
 * @param claimed in the measure's own units, with the precision that it is printed in
 * @param sign -1 where the document shows the measure with its sign turned, as it may a cost
 * @param foreign the currency that it is printed in, if that is not the metric's; else empty
 */
public record Candidate(Measure measure, BigDecimal claimed, int sign, String foreign, List<Choice> choices) {}
