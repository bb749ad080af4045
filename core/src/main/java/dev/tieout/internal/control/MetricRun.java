package dev.tieout.internal.control;

import dev.tieout.Binding;
import dev.tieout.Rows;
import dev.tieout.internal.sql.model.Overlay;
import java.util.List;
import java.util.function.IntFunction;

/** A metric's figures for one binding, from one SQL control or from a formula on several. */
public interface MetricRun {
    Binding binding();

    /** The SQL controls that the figures come from. */
    List<ControlQuery> controls();

    /** The figures for an answer: the labels of each row, then its figure, which is null where there is none. */
    Rows shown();

    /** The same with any outer ROUND set aside. A period's label is a {@link PeriodLabel}. */
    Expected exact();

    /** The same over the rows that a probe keeps, by the probe's number. */
    IntFunction<Expected> exact(List<Overlay> probes);

    /** Why the figures cannot be VERIFIED, each with its cause and remedy in plain words. Empty if they can. */
    List<String> doubts();

    /** Whether a figure is missing although rows count towards it, so that no query can be held to it. */
    default boolean lacksFigure() {
        return false;
    }

    /** What a reader must know of the figures, whatever their label. */
    List<String> caveats();
}
