package dev.tieout.internal.question.terms;

import dev.tieout.registry.Period;
import dev.tieout.text.Words;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A unit of time. */
public enum Unit {
    DAY(1, 0),
    WEEK(7, 0),
    MONTH(0, 1),
    QUARTER(0, 3),
    HALF(0, 6),
    YEAR(0, 12);

    private final int days;
    private final int months;

    Unit(int days, int months) {
        this.days = days;
        this.months = months;
    }

    /** The unit that a word names, in the singular or the plural. */
    public static Optional<Unit> named(String word) {
        return Stream.of(values())
                .filter(unit -> unit.word().equals(Words.singular(word)))
                .findFirst();
    }

    /** The unit that an entry of a binding's {@code by} stands for, unless it is a dimension. */
    public static Optional<Unit> bucket(String name) {
        return named(name).filter(unit -> unit != HALF && unit.word().equals(name));
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public int months() {
        return months;
    }

    public LocalDate add(LocalDate day, long count) {
        return day.plusMonths(count * months).plusDays(count * days);
    }

    public Period from(LocalDate start) {
        return new Period(start, add(start, 1));
    }
}
