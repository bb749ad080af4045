package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Printed;
import java.math.BigDecimal;
import java.util.List;

/** A printed total, and what its printed parts come to. */
public record Sum(Printed total, List<Printed> parts, BigDecimal added) {}
