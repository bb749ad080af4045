package dev.tieout.internal.question.route;

import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a question's timing its dates: every reading that the calendar and the data allow. */
final class Frames {
    private final CalendarView calendarView;
    private final @Nullable Period data;

    Frames(CalendarView calendarView, @Nullable Period data) {
        this.calendarView = calendarView;
        this.data = data;
    }

    /**
     * Empty where the timing cannot be read.
     *
     * @param given the period from a flag or an earlier question, which fills in what the words leave out
     */
    List<Frame> of(Timing timing, @Nullable Period given) {
        Optional<Moment> impossible = timing.moments()
                .filter(moment -> moment.step() == null && !exists(moment))
                .findFirst();
        if (impossible.isPresent()) {
            return List.of(Frame.of(null, null).doubting(impossible.get().doubt()));
        }
        if (timing.first() == null && (timing.second() == null || given == null)) {
            return List.of(new Frame(given, null, null, "", timing.isEmpty() ? null : timing));
        }
        String doubt = timing.moments()
                .filter(moment -> moment.kind() == Moment.Kind.DOUBTFUL)
                .map(Moment::doubt)
                .findFirst()
                .orElse("");
        return onEachBasis(timing, given).stream()
                .map(frame -> frame.doubting(doubt))
                .toList();
    }

    /** The last whole month, quarter and year of the data, and all of it. */
    List<Period> offers() {
        Period span = data;
        if (span == null) {
            return List.of();
        }
        // A month whose last days are missing, as over a weekend, is still worth offering.
        LocalDate end = span.end().plusDays(2);
        Stream<Period> latest = Stream.of(Unit.MONTH, Unit.QUARTER, Unit.YEAR)
                .map(unit -> Periods.before(calendarView.around(end, unit, Basis.FISCAL)))
                .filter(period -> !period.start().isBefore(span.start().minusDays(2)));
        return Stream.concat(latest, Stream.of(span)).distinct().toList();
    }

    boolean holds(Period period) {
        return data != null && Periods.overlap(period, data);
    }

    private boolean exists(Moment moment) {
        Period near = data == null ? Unit.DAY.from(calendarView.today()) : data;
        return Stream.of(Basis.values())
                .anyMatch(basis -> !moment.on(basis).isEmpty()
                        || !moment.around(near, basis).isEmpty());
    }

    private List<Frame> onEachBasis(Timing timing, @Nullable Period given) {
        Optional<Basis> said =
                timing.moments().map(Moment::basis).filter(Objects::nonNull).findFirst();
        List<Frame> calendar = read(timing, said.orElse(Basis.CALENDAR), given);
        if (said.isPresent() || !calendarView.hasFiscalYear()) {
            return calendar;
        }
        List<Frame> fiscal = read(timing, Basis.FISCAL, given);
        if (fiscal.equals(calendar)) {
            return calendar;
        }
        return Stream.concat(
                        fiscal.stream()
                                .filter(frame -> !calendar.contains(frame))
                                .map(frame -> frame.on(Basis.FISCAL)),
                        calendar.stream().map(frame -> fiscal.contains(frame) ? frame : frame.on(Basis.CALENDAR)))
                .toList();
    }

    private List<Frame> read(Timing timing, Basis basis, @Nullable Period given) {
        Moment first = timing.first();
        Moment second = timing.second();
        Stream<Frame> frames;
        if (first == null) {
            frames = given == null || second == null ? Stream.empty() : against(given, second, basis);
        } else if (second == null) {
            frames = alone(first, basis, given).stream().map(period -> Frame.of(period, null));
        } else {
            frames = pair(first, second, timing.directed(), basis, given);
        }
        return frames.distinct().toList();
    }

    private List<Period> alone(Moment moment, Basis basis, @Nullable Period given) {
        if (!moment.yearless()) {
            return moment.on(basis);
        }
        if (given != null && moment.around(given, basis).contains(given)) {
            return List.of(given);
        }
        List<Period> held = held(moment, basis);
        if (given != null && held.size() > 1) {
            List<Period> near = near(moment, given, basis);
            return near.stream().allMatch(this::holds) ? near : held;
        }
        if (!held.isEmpty() || data == null) {
            return held;
        }
        return moment.around(data, basis).stream()
                .filter(period -> period.start().isBefore(calendarView.today()))
                .max(Comparator.comparing(Period::start))
                .stream()
                .toList();
    }

    private Stream<Frame> pair(Moment first, Moment second, boolean directed, Basis basis, @Nullable Period given) {
        Moment.Step back = first.step();
        if (back != null && !back.orToday() && second.step() == null) {
            return pair(second, first, false, basis, given);
        }
        if (first.yearless() && second.yearless()) {
            List<Period> seconds = held(second, basis);
            List<Period> firsts = alone(first, basis, given);
            return firsts.stream()
                    .flatMap(own -> others(own, second, firsts.size() == 1 ? seconds : List.of(), directed, basis)
                            .filter(other -> seconds.isEmpty() || firsts.size() == 1 || holds(other))
                            .flatMap(other -> Frame.comparing(own, other)));
        }
        boolean borrowsYear = second.step() == null && second.unit() != Unit.YEAR;
        if (directed && borrowsYear && (first.yearless() || second.yearless())) {
            return Ranges.ends(first, second, basis).flatMap(ends -> Frame.comparing(ends.first(), ends.last()));
        }
        if (first.yearless() && borrowsYear) {
            return second.on(basis).stream().flatMap(other -> against(other, first, basis));
        }
        if (first.unit() == Unit.YEAR && second.unit() != Unit.YEAR && second.step() == null) {
            return Stream.empty();
        }
        return alone(first, basis, given).stream().flatMap(own -> against(own, second, basis));
    }

    private Stream<Period> others(Period own, Moment other, List<Period> held, boolean directed, Basis basis) {
        if (directed) {
            return Ranges.after(own, other, basis).map(Ranges.Ends::last);
        }
        return held.size() == 1 ? held.stream() : near(other, own, basis).stream();
    }

    private Stream<Frame> against(Period own, Moment other, Basis basis) {
        Moment.Step step = other.step();
        Stream<Period> periods;
        if (step != null) {
            periods = Stream.concat(
                    step.backFrom(own).stream(), step.orToday() ? fromToday(own, other, basis) : Stream.empty());
        } else if (other.yearless()) {
            periods = near(other, own, basis).stream();
        } else if (other.unit() == Unit.YEAR && Periods.shorterThan(own, Unit.YEAR)) {
            periods = other.on(basis).stream().flatMap(year -> Stream.concat(sameDaysIn(year, own), Stream.of(year)));
        } else {
            periods = other.on(basis).stream();
        }
        return periods.flatMap(period -> Frame.comparing(own, period));
    }

    /** Beside a part of a year, "last year" means the same part of it. */
    private Stream<Period> fromToday(Period own, Moment last, Basis basis) {
        Moment.Step step = Objects.requireNonNull(last.step());
        if (step.unit() != Unit.YEAR || !Periods.shorterThan(own, Unit.YEAR)) {
            return last.on(basis).stream();
        }
        return sameDaysIn(calendarView.relative(-1, Unit.YEAR, basis), own);
    }

    static Stream<Period> sameDaysIn(Period year, Period period) {
        int years = year.start().getYear() - period.start().getYear();
        return Stream.of(years, years + 1)
                .map(count -> Periods.plusYears(period, count))
                .filter(moved -> Periods.within(moved, year));
    }

    private List<Period> held(Moment yearless, Basis basis) {
        return data == null
                ? List.of()
                : yearless.around(data, basis).stream().filter(this::holds).toList();
    }

    /**
     * Those inside the anchor, else the one in its year. Another year's counts too if it adjoins the anchor, or alone
     * is in the data.
     */
    private List<Period> near(Moment yearless, Period anchor, Basis basis) {
        List<Period> inside = yearless.around(anchor, basis).stream()
                .filter(period -> Periods.within(period, anchor))
                .toList();
        if (!inside.isEmpty()) {
            return inside;
        }
        boolean followsBasis = yearless.unit() == Unit.QUARTER || yearless.unit() == Unit.HALF;
        Basis own = yearless.basis() == null ? basis : yearless.basis();
        List<Period> sameYear =
                yearless.on(basis, calendarView.yearOf(anchor.start(), followsBasis ? own : Basis.CALENDAR));
        if (sameYear.isEmpty() || Periods.gap(sameYear.get(0), anchor) == 0) {
            return sameYear;
        }
        Period same = sameYear.get(0);
        List<Period> others = yearless.around(anchor, basis).stream()
                .filter(period -> !period.equals(same) && (data == null || holds(period)))
                .filter(period -> Periods.gap(period, anchor) == 0
                        || (data != null && !holds(same) && Periods.gap(period, anchor) < 366))
                .toList();
        if (others.isEmpty()) {
            return sameYear;
        }
        return data == null || holds(same)
                ? Stream.concat(others.stream(), sameYear.stream()).toList()
                : others;
    }
}
