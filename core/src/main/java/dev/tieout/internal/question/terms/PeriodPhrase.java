package dev.tieout.internal.question.terms;

import dev.tieout.registry.Period;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A period as a question words it, before the data or the choice of calendar has settled its dates.
 *
 * @param basis null where the words say neither fiscal nor calendar
 * @param doubt what is wrong, if it has no dates; why they need confirming, if it is {@link Kind#DOUBTFUL}
 * @param step set where the words may count back from another period
 */
public record PeriodPhrase(
        Unit unit,
        @Nullable Basis basis,
        Kind kind,
        Dates dates,
        String doubt,
        @Nullable Step step) {

    public enum Kind {
        DATED,
        /** A year, of which only the same days as the other period's are meant. */
        SAME_DAYS,
        YEARLESS,
        FROM_TODAY,
        DOUBTFUL
    }

    /** Every period that the words could mean. Only a yearless phrase looks at the year. */
    public interface Dates {
        List<Period> in(Basis basis, int year);
    }

    /**
     * "The previous 3 months", or "last month" when it is compared with something.
     *
     * @param unit null for "the previous period"
     * @param count -1 for the unit after, and 0 for the unit that holds it
     * @param orToday whether it may just as well count back from today
     */
    public record Step(@Nullable Unit unit, int count, boolean orToday) {}

    public static PeriodPhrase of(Unit unit, @Nullable Basis basis, Kind kind, Dates dates) {
        return new PeriodPhrase(unit, basis, kind, dates, "", null);
    }

    public static PeriodPhrase dated(Unit unit, List<Period> periods) {
        return of(unit, null, Kind.DATED, (basis, year) -> periods);
    }

    public PeriodPhrase doubting(String why) {
        return new PeriodPhrase(unit, basis, kind, dates, why, step);
    }

    /** On this basis, unless the words said another. */
    public PeriodPhrase assuming(Basis usual) {
        return new PeriodPhrase(unit, basis == null ? usual : basis, kind, dates, doubt, step);
    }

    public PeriodPhrase stepping(Step back) {
        return new PeriodPhrase(unit, basis, kind, dates, doubt, back);
    }

    public boolean yearless() {
        return kind == Kind.YEARLESS;
    }

    public boolean fromToday() {
        return kind == Kind.FROM_TODAY || kind == Kind.DOUBTFUL;
    }

    public List<Period> on(Basis assumed, int year) {
        return dates.in(basis == null ? assumed : basis, year);
    }

    /** The dates of a phrase that is not yearless; for one that is, those in a leap year. */
    public List<Period> on(Basis assumed) {
        return on(assumed, 2000);
    }

    /** Each time that a yearless phrase comes round, from a year before the period to a year after it. */
    public List<Period> around(Period period, Basis assumed) {
        return IntStream.rangeClosed(period.start().getYear() - 1, period.end().getYear() + 1)
                .mapToObj(year -> on(assumed, year))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }
}
