package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Choices;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives a question's timing its dates: every reading that the calendar and the data allow. */
public final class PeriodResolver {
    private final CalendarView calendar;
    private final @Nullable Period data;

    public PeriodResolver(CalendarView calendar, @Nullable Period data) {
        this.calendar = calendar;
        this.data = data;
    }

    /**
     * Empty where the timing cannot be read.
     *
     * @param given the period from a flag or an earlier question, which fills in what the words leave out
     */
    public List<TimeReading> of(Timing timing, @Nullable Period given) {
        Optional<PeriodPhrase> impossible = timing.phrases()
                .filter(phrase -> phrase.step() == null && !exists(phrase))
                .findFirst();
        if (impossible.isPresent()) {
            return List.of(TimeReading.of(null, null).doubting(impossible.get().doubt()));
        }
        if (timing.first() == null && (timing.second() == null || given == null)) {
            return List.of(new TimeReading(given, null, null, "", timing.isEmpty() ? null : timing, List.of(), null));
        }
        String doubt = timing.phrases()
                .filter(phrase -> phrase.kind() == PeriodPhrase.Kind.DOUBTFUL)
                .map(PeriodPhrase::doubt)
                .findFirst()
                .orElse("");
        return onEachBasis(timing, given).stream()
                .map(time -> time.doubting(doubt))
                .toList();
    }

    /** The last whole month, quarter and year of the data that are closed, and all of it. */
    public List<Period> offers() {
        Period span = data;
        if (span == null) {
            return List.of();
        }
        // A month whose last days are missing, as over a weekend, is still worth offering.
        LocalDate last = span.end().plusDays(2);
        LocalDate closed = calendar.closedBy(last);
        LocalDate end = closed.isAfter(span.start()) ? closed : last;
        Stream<Period> latest = Stream.of(Unit.MONTH, Unit.QUARTER, Unit.YEAR)
                .map(unit -> calendar.after(end, -1, unit, Basis.FISCAL))
                .filter(period -> !period.start().isBefore(span.start().minusDays(2)));
        return Stream.concat(latest, Stream.of(span)).distinct().toList();
    }

    public CalendarView calendar() {
        return calendar;
    }

    public boolean holds(Period period) {
        return data != null && PeriodOverlap.overlap(period, data);
    }

    private boolean exists(PeriodPhrase phrase) {
        Period near = data == null ? Unit.DAY.from(calendar.today()) : data;
        return Stream.of(Basis.values())
                .anyMatch(basis -> !phrase.on(basis).isEmpty()
                        || !phrase.around(near, basis).isEmpty());
    }

    private List<TimeReading> onEachBasis(Timing timing, @Nullable Period given) {
        Optional<Basis> said = timing.phrases()
                .map(PeriodPhrase::basis)
                .filter(Objects::nonNull)
                .findFirst();
        List<TimeReading> usual = read(timing, said.orElse(Basis.CALENDAR), given);
        if (said.isPresent() || !calendar.hasFiscalYear()) {
            return usual;
        }
        List<TimeReading> fiscal = read(timing, Basis.FISCAL, given);
        if (fiscal.equals(usual)) {
            return usual;
        }
        return Stream.concat(
                        fiscal.stream().filter(time -> !usual.contains(time)).map(time -> time.on(Basis.FISCAL)),
                        usual.stream().map(time -> fiscal.contains(time) ? time : time.on(Basis.CALENDAR)))
                .toList();
    }

    private List<TimeReading> read(Timing timing, Basis basis, @Nullable Period given) {
        PeriodPhrase first = timing.first();
        PeriodPhrase second = timing.second();
        Stream<TimeReading> times;
        if (first == null) {
            times = given == null || second == null ? Stream.empty() : against(given, second, basis);
        } else if (!timing.list().isEmpty()) {
            times = lists(timing.list(), basis, given).flatMap(list -> listed(list, timing, basis));
        } else if (second == null) {
            times = alone(first, basis, given).stream().map(period -> TimeReading.of(period, null));
        } else {
            times = pair(first, second, timing.directed(), basis, given);
        }
        return times.distinct().toList();
    }

    private List<Period> alone(PeriodPhrase phrase, Basis basis, @Nullable Period given) {
        if (!phrase.yearless()) {
            return phrase.on(basis);
        }
        if (given != null && phrase.around(given, basis).contains(given)) {
            return List.of(given);
        }
        List<Period> held = held(phrase, basis);
        if (given != null && held.size() > 1) {
            List<Period> near = near(phrase, given, basis);
            return near.stream().allMatch(this::holds) ? near : held;
        }
        if (!held.isEmpty() || data == null) {
            return held;
        }
        return phrase.around(data, basis).stream()
                .filter(period -> period.start().isBefore(calendar.today()))
                .max(Comparator.comparing(Period::start))
                .stream()
                .toList();
    }

    /** A member with no year takes it from its neighbour, on the side of the last one that has a year. */
    private Stream<List<Period>> lists(List<PeriodPhrase> phrases, Basis basis, @Nullable Period given) {
        int anchor = IntStream.range(0, phrases.size())
                .filter(index -> !phrases.get(index).yearless())
                .max()
                .orElse(phrases.size() - 1);
        List<List<Period>> lists =
                alone(phrases.get(anchor), basis, given).stream().map(List::of).toList();
        for (int distance = 1; distance < phrases.size(); distance++) {
            boolean before = distance <= anchor;
            PeriodPhrase phrase = phrases.get(before ? anchor - distance : distance);
            lists = lists.stream()
                    .flatMap(list -> (phrase.yearless()
                                    ? near(phrase, list.get(before ? 0 : list.size() - 1), basis)
                                    : phrase.on(basis))
                            .stream()
                                    .map(period -> before
                                            ? Stream.concat(Stream.of(period), list.stream())
                                            : Stream.concat(list.stream(), Stream.of(period))))
                    .map(Stream::toList)
                    .limit(Choices.MOST)
                    .toList();
        }
        return lists.stream()
                .map(list -> list.stream()
                        .sorted(Comparator.comparing(Period::start))
                        .toList());
    }

    private Stream<TimeReading> listed(List<Period> list, Timing timing, Basis basis) {
        Period all = list.stream().reduce(list.get(0), PeriodOverlap::hull);
        boolean overlap = IntStream.range(1, list.size())
                .anyMatch(index -> PeriodOverlap.overlap(list.get(index - 1), list.get(index)));
        // Other periods go together only as a part and its whole: "May and YTD".
        boolean fits = (Ranges.areAlike(timing.list()) && !overlap)
                || (list.size() == 2 && list.contains(all) && !list.get(0).equals(list.get(1)));
        if (!fits || (timing.added() && !PeriodOverlap.adjoin(list))) {
            return Stream.empty();
        }
        PeriodPhrase second = timing.second();
        return (second == null ? Stream.of(TimeReading.of(all, null)) : against(all, second, basis))
                .map(time -> timing.added() ? time : time.listing(list));
    }

    private Stream<TimeReading> pair(
            PeriodPhrase first, PeriodPhrase second, boolean directed, Basis basis, @Nullable Period given) {
        PeriodPhrase.Step back = first.step();
        if (back != null && !back.orToday() && second.step() == null) {
            return pair(second, first, false, basis, given);
        }
        if (first.yearless() && second.yearless()) {
            List<Period> seconds = held(second, basis);
            List<Period> firsts = alone(first, basis, given);
            return firsts.stream()
                    .flatMap(own -> others(own, second, firsts.size() == 1 ? seconds : List.of(), directed, basis)
                            .filter(other -> seconds.isEmpty() || firsts.size() == 1 || holds(other))
                            .flatMap(other -> TimeReading.comparing(own, other)));
        }
        boolean borrowsYear = second.step() == null && second.unit() != Unit.YEAR;
        if (directed && borrowsYear && (first.yearless() || second.yearless())) {
            return Ranges.ends(first, second, basis).flatMap(ends -> TimeReading.comparing(ends.first(), ends.last()));
        }
        if (first.yearless() && borrowsYear) {
            return second.on(basis).stream().flatMap(other -> against(other, first, basis));
        }
        if (first.unit() == Unit.YEAR && second.unit() != Unit.YEAR && second.step() == null) {
            return Stream.empty();
        }
        // "LTM vs June 2025" does not set twelve months against one.
        boolean runAgainstUnit =
                !Ranges.isOneUnit(first) && borrowsYear && second.unit().months() > 0;
        return alone(first, basis, given).stream()
                .flatMap(own -> against(own, second, basis))
                .filter(time -> !runAgainstUnit || areOfOneLength(time.periods()));
    }

    private boolean areOfOneLength(List<Period> periods) {
        LongSummaryStatistics days =
                periods.stream().mapToLong(PeriodOverlap::days).summaryStatistics();
        return days.getMax() - days.getMin() <= 7;
    }

    private Stream<Period> others(Period own, PeriodPhrase other, List<Period> held, boolean directed, Basis basis) {
        if (directed) {
            return Ranges.after(own, other, basis).map(Ranges.Ends::last);
        }
        return held.size() == 1 ? held.stream() : near(other, own, basis).stream();
    }

    private Stream<TimeReading> against(Period own, PeriodPhrase other, Basis basis) {
        PeriodPhrase.Step step = other.step();
        Stream<Period> periods;
        if (step != null && comparesEach(step, own)) {
            return Stream.of(TimeReading.of(own, null).comparingEach(other));
        } else if (step != null) {
            periods = Stream.concat(
                    calendar.back(step, own).stream(), step.orToday() ? fromToday(own, other, basis) : Stream.empty());
        } else if (other.yearless()) {
            periods = near(other, own, basis).stream();
        } else if (other.kind() == PeriodPhrase.Kind.SAME_DAYS) {
            periods = other.on(basis).stream().flatMap(year -> sameDaysIn(year, own));
        } else if (other.unit() == Unit.YEAR && calendar.shorterThan(own, Unit.YEAR)) {
            periods = other.on(basis).stream().flatMap(year -> Stream.concat(sameDaysIn(year, own), Stream.of(year)));
        } else {
            periods = other.on(basis).stream();
        }
        return periods.flatMap(period -> TimeReading.comparing(own, period));
    }

    private boolean comparesEach(PeriodPhrase.Step step, Period own) {
        Unit unit = step.unit();
        return unit != null
                && step.count() == 1
                && (unit == Unit.YEAR || !step.orToday())
                && !calendar.shorterThan(own, unit)
                && !calendar.lasts(own, 1, unit);
    }

    /** Beside a part of a year, "last year" means the same part of it. */
    private Stream<Period> fromToday(Period own, PeriodPhrase last, Basis basis) {
        PeriodPhrase.Step step = Objects.requireNonNull(last.step());
        if (step.unit() != Unit.YEAR || !calendar.shorterThan(own, Unit.YEAR)) {
            return last.on(basis).stream();
        }
        return sameDaysIn(calendar.relative(-1, Unit.YEAR, basis), own);
    }

    public Stream<Period> sameDaysIn(Period year, Period period) {
        int years = year.start().getYear() - period.start().getYear();
        return Stream.of(years - 1, years, years + 1)
                .map(count -> calendar.plusYears(period, count))
                .filter(moved -> PeriodOverlap.within(moved, year));
    }

    private List<Period> held(PeriodPhrase yearless, Basis basis) {
        return data == null
                ? List.of()
                : yearless.around(data, basis).stream().filter(this::holds).toList();
    }

    /**
     * Those inside the anchor, else the one in its year. Another year's counts too if it adjoins the anchor, or alone
     * is in the data.
     */
    private List<Period> near(PeriodPhrase yearless, Period anchor, Basis basis) {
        List<Period> inside = yearless.around(anchor, basis).stream()
                .filter(period -> PeriodOverlap.within(period, anchor))
                .toList();
        if (!inside.isEmpty()) {
            return inside;
        }
        boolean followsBasis = yearless.unit() == Unit.QUARTER || yearless.unit() == Unit.HALF;
        Basis own = yearless.basis() == null ? basis : yearless.basis();
        List<Period> sameYear =
                yearless.on(basis, calendar.yearOf(anchor.start(), followsBasis ? own : Basis.CALENDAR));
        if (sameYear.isEmpty() || PeriodOverlap.gap(sameYear.get(0), anchor) == 0) {
            return sameYear;
        }
        Period same = sameYear.get(0);
        List<Period> others = yearless.around(anchor, basis).stream()
                .filter(period -> !period.equals(same) && (data == null || holds(period)))
                .filter(period -> PeriodOverlap.gap(period, anchor) == 0
                        || (data != null && !holds(same) && PeriodOverlap.gap(period, anchor) < 366))
                .toList();
        if (others.isEmpty()) {
            return sameYear;
        }
        return data == null || holds(same)
                ? Stream.concat(others.stream(), sameYear.stream()).toList()
                : others;
    }
}
