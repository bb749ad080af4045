package dev.tieout;

import dev.tieout.RandomBooks.Entry;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out a binding's true figures from {@link RandomBooks} in plain Java, with no SQL and none of the gate. */
final class Oracle {
    private static final String IN_PERIOD = " WHERE at >= :start AND at < :end";

    /** The metrics, each with the control that an owner might write. */
    enum Measure {
        TAKINGS("SELECT SUM(amount) FROM gl" + IN_PERIOD),
        SURPLUS("SELECT SUM(credit) - SUM(debit) FROM gl" + IN_PERIOD),
        INCOME("WITH moves AS (SELECT at, COALESCE(credit, 0) - COALESCE(debit, 0) AS net FROM gl)"
                + " SELECT SUM(net) FROM moves" + IN_PERIOD),
        TURNOVER("SELECT SUM(amount * rate) FROM gl JOIN fx ON fx.cur = gl.cur AND fx.month = gl.month" + IN_PERIOD),
        RECEIPTS("SELECT COALESCE(SUM(amount * rate), 0) FROM gl LEFT JOIN fx USING (cur, month)" + IN_PERIOD),
        RETAIL("SELECT SUM(amount) FROM gl JOIN shops s ON s.id = shop JOIN places p ON p.id = s.place" + IN_PERIOD),
        BILLINGS("SELECT SUM(amount) FROM gl JOIN customers c ON c.customer = gl.customer"
                + " AND gl.local >= since AND gl.local < upto" + IN_PERIOD),
        BUYERS("SELECT COUNT(DISTINCT customer) FROM gl" + IN_PERIOD),
        TICKET("SELECT 1.0 * SUM(amount) / COUNT(*) FROM gl" + IN_PERIOD),
        CASH("SELECT SUM(amount) FROM gl WHERE at < :end"),
        MRR("SELECT SUM(usd) FROM mrr WHERE taken = (SELECT MAX(taken) FROM mrr WHERE taken < :end)"),
        BACKLOG("SELECT COALESCE(SUM(usd), 0) FROM mrr WHERE taken = date(:end, '-1 day')");

        private final String control;

        Measure(String control) {
            this.control = control;
        }

        String control() {
            return control;
        }

        String metric() {
            return name().toLowerCase(Locale.ROOT);
        }

        boolean isBalance() {
            return this == CASH || isSnapshot();
        }

        boolean isSnapshot() {
            return this == MRR || this == BACKLOG;
        }
    }

    /** The books do not hold the figure, so nothing may be VERIFIED. */
    private static final class NoFigure extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final RandomBooks books;
    private final Binding binding;
    private final Measure measure;

    private Oracle(RandomBooks books, Binding binding) {
        this.books = books;
        this.binding = binding;
        this.measure = Measure.valueOf(binding.metric().toUpperCase(Locale.ROOT));
    }

    /** Each row's figure by its labels. A row that is left out has no entries. Empty where the books have no answer. */
    static Optional<Map<List<String>, Double>> figures(RandomBooks books, Binding binding) {
        try {
            return Optional.of(new Oracle(books, binding).figures());
        } catch (NoFigure e) {
            return Optional.empty();
        }
    }

    private Map<List<String>, Double> figures() {
        Map<List<String>, Double> figures = new HashMap<>();
        Period asked = binding.period();
        require(measure.isBalance() || books.entries.stream().anyMatch(entry -> isIn(entry.day(), asked)));
        for (Period period : binding.by().contains("month") ? months(asked) : List.of(asked)) {
            if (measure.isSnapshot()) {
                snapshot(period).ifPresent(level -> figures.put(labels(null, period), level));
            } else if (period.start().isBefore(RandomBooks.FIRST_DAY.plusDays(RandomBooks.DAYS))) {
                require(books.times != RandomBooks.Times.MONTHS || isWholeMonths(period));
                books.entries.stream()
                        .filter(entry ->
                                measure.isBalance() ? entry.day().isBefore(period.end()) : isIn(entry.day(), period))
                        .filter(this::isKept)
                        .collect(Collectors.groupingBy(entry -> labels(entry, period)))
                        .forEach((labels, entries) -> figures.put(labels, figure(entries)));
            }
        }
        return figures;
    }

    /** Past the end of the data, a balance is the last one. */
    private boolean isWholeMonths(Period period) {
        return measure.isBalance()
                ? period.end().getDayOfMonth() == 1 || period.end().getMonthValue() > 4
                : period.start().getDayOfMonth() == 1 && period.end().getDayOfMonth() == 1;
    }

    /** A series leaves out a month that has none. */
    private Optional<Double> snapshot(Period period) {
        LocalDate day = Collections.min(List.of(period.lastDay(), Collections.max(books.snapshots.keySet())));
        Optional<Double> level = Optional.ofNullable(books.snapshots.get(day))
                .filter(found -> isIn(day, period))
                .map(Integer::doubleValue);
        require(level.isPresent() || !binding.by().isEmpty());
        return level;
    }

    private static List<Period> months(Period period) {
        List<Period> months = new ArrayList<>();
        for (LocalDate day = period.start();
                day.isBefore(period.end());
                day = day.withDayOfMonth(1).plusMonths(1)) {
            months.add(new Period(
                    day,
                    Collections.min(List.of(period.end(), day.withDayOfMonth(1).plusMonths(1)))));
        }
        return months;
    }

    private static boolean isIn(LocalDate day, Period period) {
        return !day.isBefore(period.start()) && day.isBefore(period.end());
    }

    private boolean isKept(Entry entry) {
        return binding.where().entrySet().stream().allMatch(kept -> has(entry, kept))
                && binding.excluding().entrySet().stream().noneMatch(left -> has(entry, left));
    }

    private boolean has(Entry entry, Map.Entry<String, List<String>> values) {
        Stream<String> own = values.getKey().equals("account")
                ? Stream.iterate(entry.account(), account -> account >= 0, RandomBooks.PARENTS::get)
                        .map(RandomBooks.ACCOUNTS::get)
                : Stream.of(value(entry, values.getKey()));
        return own.anyMatch(values.getValue()::contains);
    }

    private List<String> labels(Entry entry, Period period) {
        return binding.by().stream()
                .map(name ->
                        name.equals("month") ? YearMonth.from(period.start()).toString() : value(entry, name))
                .toList();
    }

    private String value(Entry entry, String dimension) {
        return switch (dimension) {
            case "account" -> RandomBooks.ACCOUNTS.get(entry.account());
            case "currency" -> entry.currency();
            case "segment" -> segment(entry).orElse("null");
            default -> {
                int place = measure != Measure.RETAIL
                        ? entry.billedTo()
                        : entry.shop() < 0 ? -1 : books.placeOfShop.get(entry.shop());
                yield place < 0 ? "null" : RandomBooks.REGIONS.get(place);
            }
        };
    }

    private Optional<String> segment(Entry entry) {
        List<String> inForce = books.versions.stream()
                .filter(version -> version.customer() == entry.customer()
                        && isIn(entry.day(), new Period(version.from(), version.before())))
                .map(RandomBooks.Version::segment)
                .distinct()
                .toList();
        // No stored segment has this name, so a figure that puts the row in either one is wrong.
        return inForce.size() > 1 ? Optional.of("both") : inForce.stream().findFirst();
    }

    private double figure(List<Entry> entries) {
        return switch (measure) {
            case SURPLUS, INCOME ->
                entries.stream()
                        .mapToInt(entry -> entry.credit() - entry.debit())
                        .sum();
            case TURNOVER, RECEIPTS -> {
                require(entries.stream().map(Entry::rateKey).allMatch(books.rates::containsKey));
                yield entries.stream()
                        .mapToInt(entry -> entry.amount() * books.rates.get(entry.rateKey()))
                        .sum();
            }
            case BUYERS -> entries.stream().map(Entry::customer).distinct().count();
            case TICKET -> entries.stream().mapToInt(Entry::amount).average().orElseThrow();
            default -> entries.stream().mapToInt(Entry::amount).sum();
        };
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new NoFigure();
        }
    }
}
