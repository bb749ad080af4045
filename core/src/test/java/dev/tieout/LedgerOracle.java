package dev.tieout;

import dev.tieout.RandomLedger.Line;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The true figures of a {@link RandomLedger} in plain Java. Where there is none, as after a division by zero, it is not finite. */
record LedgerOracle(RandomLedger ledger, Calculation calculation) {

    /** One figure's metric and rows: for each dimension, the test that they pass. */
    record Slice(String metric, boolean budget, Period period, Map<String, Predicate<Line>> tests) {
        Slice of(String other) {
            return new Slice(other, budget, period, tests);
        }

        Slice during(Period other) {
            return new Slice(metric, budget, other, tests);
        }

        Slice with(String dimension, Predicate<Line> test) {
            Map<String, Predicate<Line>> all = new HashMap<>(tests);
            all.put(dimension, test);
            return new Slice(metric, budget, period, all);
        }

        Slice and(String dimension, Predicate<Line> test) {
            return with(dimension, tests.getOrDefault(dimension, line -> true).and(test));
        }
    }

    /** A line's own value, with no regard to the tree. */
    static String value(Line line, String dimension) {
        return switch (dimension) {
            case "entity" -> RandomLedger.ENTITIES.get(line.entity());
            case "team" -> String.valueOf(line.team());
            case "account" -> RandomLedger.ACCOUNTS.get(line.account());
            default -> YearMonth.from(line.day()).toString();
        };
    }

    static Predicate<Line> under(String dimension, String name) {
        return line -> dimension.equals("account")
                ? Stream.iterate(line.account(), account -> account >= 0, RandomLedger.PARENTS::get)
                        .anyMatch(account -> RandomLedger.ACCOUNTS.get(account).equals(name))
                : value(line, dimension).equals(name);
    }

    double figure(Slice slice) {
        Period period = slice.period();
        if (calculation.balance() != null) {
            double opening = plain(slice.during(new Period(period.start().minusDays(1), period.start())));
            return calculation.balance() == Calculation.Balance.OPENING ? opening : plain(slice) - opening;
        } else if (calculation.averagePer() != null) {
            List<LocalDate> starts = period.start()
                    .datesUntil(period.end(), java.time.Period.ofMonths(1))
                    .toList();
            return starts.stream()
                    .mapToDouble(start -> plain(slice.during(new Period(start, start.plusMonths(1)))))
                    .average()
                    .orElseThrow();
        } else if (calculation.percentOf() != null) {
            // Income has no team, so a team's costs are set against all revenue.
            return 100 * plain(slice) / plain(slice.of(calculation.percentOf()).with("team", line -> true));
        } else if (!calculation.shareOf().isEmpty()) {
            return 100 * plain(slice) / plain(slice.with(calculation.shareOf().get(0), line -> true));
        }
        return plain(slice);
    }

    /** What the figure is compared with. */
    double base(Slice slice) {
        Period period = slice.period();
        if (calculation.plan() != null) {
            return figure(new Slice(slice.metric(), true, period, slice.tests()));
        }
        long months = calculation.growth() == Calculation.Growth.PREVIOUS_YEAR
                ? 12
                : ChronoUnit.MONTHS.between(period.start(), period.end());
        return figure(slice.during(
                new Period(period.start().minusMonths(months), period.end().minusMonths(months))));
    }

    private double plain(Slice slice) {
        return switch (slice.metric()) {
            case "revenue" -> sum(slice, Line::isIncome);
            case "costs" -> -sum(slice, line -> !line.isIncome());
            case "margin" -> 100 * plain(slice.of("profit")) / plain(slice.of("revenue"));
            default -> sum(slice, line -> true);
        };
    }

    private double sum(Slice slice, Predicate<Line> counted) {
        Period period = slice.period();
        boolean balance = slice.metric().equals("cash") || slice.metric().equals("reserves");
        if (slice.budget()
                && (period.start().getDayOfMonth() > 1 || period.end().getDayOfMonth() > 1)) {
            return Double.NaN;
        }
        return (slice.budget() ? ledger.budget : ledger.actuals)
                .stream()
                        .filter(slice.tests().values().stream().reduce(counted, Predicate::and))
                        .filter(line -> line.day().isBefore(period.end())
                                && (balance || !line.day().isBefore(period.start())))
                        .mapToDouble(line -> line.amount() * rate(line, slice))
                        .sum();
    }

    private int rate(Line line, Slice slice) {
        LocalDate day = slice.metric().equals("cash") ? slice.period().lastDay() : line.day();
        return slice.budget() || line.entity() == 0 ? 1 : ledger.rates.get(YearMonth.from(day));
    }
}
