package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.Control;
import dev.tieout.Rows;
import dev.tieout.internal.sql.model.Overlay;
import dev.tieout.registry.Metric;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A metric's figures for one binding, from one SQL control or from a formula on several. */
public interface MetricRun {
    /** How the caveat ends which says that a breakdown's rows may not be summed. */
    String NOT_ADDITIVE = " the rows do not add up to a total.";

    Binding binding();

    /** The control or the formula, with its digest and the state of its signature. */
    default Control definition() {
        return controls().get(0).control();
    }

    /** Null for a control that was given with the query. */
    default @Nullable Metric metric() {
        return definition().metric();
    }

    default boolean isBrokenDown() {
        return !binding().by().isEmpty() || binding().versus() != null;
    }

    /** Why no row has a figure, such as a formula's division by zero. */
    default Optional<String> whyNoFigure() {
        return Optional.empty();
    }

    /** The SQL controls that the figures come from. */
    List<ControlQuery> controls();

    /** The figures for an answer: the labels of each row first and its figure last, which is null where there is none. */
    Rows shown();

    /** The same with any outer ROUND set aside. A period's label is a {@link PeriodLabel}. */
    Expected exact();

    /**
     * The same over the rows that a probe keeps, by the probe's number. If this is asked first, one run may give the
     * figures on all rows too.
     */
    IntFunction<Expected> exact(List<Overlay> probes);

    /** Why the figures cannot be VERIFIED, each with its cause and remedy in plain words. Empty if they can. */
    List<String> doubts();

    /** Whether a figure is missing although rows count towards it, so that no query can be held to it. */
    boolean lacksFigure();

    /** What a reader must know of the figures, whatever their label. */
    List<String> caveats();
}
