package dev.tieout.internal.question.time;

import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Quote;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Unit;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tags each day, week, month, quarter, half and year in a question as a PERIOD. */
public final class PeriodReader {
    private static final String YEAR = "(year: YEAR|FOUR_DIGITS|SHORT_YEAR)";
    private static final String ANY_YEAR = "(year: YEAR|FOUR_DIGITS|SHORT_YEAR|TWO_DIGITS (?! MONTH|DIM))";
    private static final String OF = "(,|-|/|of the?|in the?)?";
    private static final String JOIN = "(to|-|through|until|till|and)";
    private static final String NO_RANK = "(?<!top|bottom|best|worst|q|h|quarter|top -)";
    private static final String BASIS = YearReader.BASIS + "?";
    private static final String PART = BASIS + " ((letter: q|h|quarter) (digit: DIGIT) | (early: DIGIT) (late: q|h)"
            + " | (ordinal: ORDINAL|final|last (?= (quarter|half) (of|in)? the? (YEAR|FOUR_DIGITS))) "
            + BASIS + " (unit: quarter|half))";

    /** All of the data. The answer names its dates, since the books may have begun later than the business. */
    private static final Rule ALL_TIME =
            Rule.of("all (time | the? years (?= $|,|by|combined)) | ever $ | (?<=month|quarter|year) ever");

    /** Without such a word, a ledger's "last year" and "Q2" are the fiscal ones. */
    private static final Rule BY_THE_CALENDAR =
            Rule.of("FOUR_DIGITS|SHORT_YEAR|(q|h) DIGIT TWO_DIGITS|MONTH|NUMERIC_DATE|NUMERIC_MONTH|calendar|cy");

    private static final Rule PERIOD = Rule.of("PERIOD");
    private static final Rule NUMERIC_DATE = Rule.of("NUMERIC_DATE");
    private static final Rule NUMERIC_MONTH = Rule.of("(?<!fy|fiscal|year) NUMERIC_MONTH");
    private static final Rule PART_THEN_YEAR = Rule.of(PART + " (" + OF + ANY_YEAR + ") " + BASIS);
    private static final Rule YEAR_THEN_PART = Rule.of("(?<!MONTH|DAY) " + YEAR + " (,|-|/)? " + PART);
    private static final Rule PART_ALONE = Rule.of(PART + " (of the year)? (?! of)");
    private static final Rule EDGE_MONTHS =
            Rule.of("(edge: first|last|final) (count: COUNT)? (month|months) of the? " + YEAR);
    private static final Rule FIRST_MONTHS = Rule.of("(?<!CURRENCY) (count: 3|6|9) m " + YEAR);
    private static final Rule EDGE_QUARTERS =
            Rule.of("(edge: first|last|final) (count: COUNT) (quarters: quarters) of the? " + YEAR);
    private static final Rule NUMBERED_MONTH = Rule.of("(p|period) (number: DIGIT|TWO_DIGITS) " + OF + YEAR);
    private static final Rule NUMBER_ALONE = Rule.of("p (number: DIGIT|TWO_DIGITS)");
    private static final Rule YEAR_THEN_NUMBER = Rule.of(YEAR + " (,|-)? (p|period) (number: DIGIT|TWO_DIGITS)");
    private static final Rule DAY_BEFORE_RANGE =
            Rule.of(NO_RANK + " (?<!MONTH) (day: DAY) (?= " + JOIN + " the? DAY of? (month: MONTH))");
    private static final Rule DAY_AFTER_RANGE =
            Rule.of("(?<= (month: MONTH) DAY " + JOIN + ") (day: DAY) (?! (of|-)? MONTH) (,? " + YEAR + ")?");
    private static final Rule DAY_MONTH = Rule.of(NO_RANK + " (day: DAY) (of|-)? (month: MONTH) (?! be|have|not) (" + OF
            + YEAR + " | -? (short: TWO_DIGITS) (?! MONTH|METRIC|DIM))?");
    private static final Rule MONTH_DAY = Rule.of("(month: MONTH) (the|-)? (day: DAY) (" + OF + YEAR + ")?"
            + " (?= (range: " + JOIN + " (PERIOD | MONTH (DIGIT|ORDINAL|DAY ,? FOUR_DIGITS)))?)");
    private static final Rule AFTER_A_DAY = Rule.of(
            "(?<= (start: PERIOD) " + JOIN + ") (month: MONTH) (day: DAY) (?! ,? (YEAR|FOUR_DIGITS|SHORT_YEAR))");
    private static final Rule MONTH_YEAR = Rule.of("(month of)? (month: MONTH) " + OF + YEAR);
    private static final Rule YEAR_MONTH = Rule.of("(year: FOUR_DIGITS) -? (month: MONTH) (?! be|have|not)");
    private static final Rule WHICH_MONTH =
            Rule.of("(which: last|this past|this|next) (month: MONTH) (?! be|have|not)");
    private static final Rule MONTH = Rule.of("(month of)? (month: MONTH)");
    private static final Rule MAY_AS_MONTH = Rule.of(
            "(?<=in|during|of|for|since|from|until|before|after) may"
                    + " | may ($|,|-|METRIC|VALUE|DIM|PERIOD|YEAR_UP_TO|and|or|to|through|until|by|per|in|for|vs|versus|compared|against|onwards|please|PLAN|TRAILING)");
    private static final Rule YEAR_TAG = Rule.of("YEAR");
    private static final Rule BARE_YEAR =
            Rule.of("(?<!CURRENCY|#|top|bottom|than|above|below|under|least|most|exceeding"
                    + "|exactly|>|<|=|id|number|have|had) (year: FOUR_DIGITS|SHORT_YEAR) (?! dollars|dollar|usd|euros|eur|pounds|gbp|percent"
                    + "|CURRENCY|or (more|less|fewer))");
    private static final Rule PLAINLY_A_YEAR = Rule.of("(?<=^|METRIC|,|in|for|of|during|throughout|since|before|after"
            + "|until|from|to|through|between|and|-|vs|versus|with|against|about|our|the|was|were|end|DIM|VALUE|PLAN)"
            + " FOUR_DIGITS | SHORT_YEAR");

    private final CalendarView calendar;
    private final YearReader years;
    private final RelativeReader relative;
    private final Supplier<Optional<Period>> data;

    public PeriodReader(CalendarView calendar, Supplier<Optional<Period>> data) {
        this.calendar = calendar;
        this.years = new YearReader(calendar);
        this.relative = new RelativeReader(calendar);
        this.data = data;
    }

    public static List<Integer> numbers(String word) {
        return Stream.of(word.split("[-/.]")).map(Integer::valueOf).toList();
    }

    public void read(Parse parse) {
        boolean isFiscal = calendar.isLedger() && calendar.hasFiscalYear() && !parse.has(BY_THE_CALENDAR);
        parse.replace(
                ALL_TIME,
                match -> data.get()
                        .map(span -> match.as(Tag.PERIOD, PeriodPhrase.dated(Unit.DAY, List.of(span))))
                        .orElse(null));
        relative.readBeforeYears(parse);
        years.read(parse);
        relative.readYearsToDate(parse);
        parse.replace(NUMERIC_DATE, this::numericDate);
        parse.replace(NUMERIC_MONTH, PeriodReader::numericMonth);
        parse.replace(PART_THEN_YEAR, this::part);
        parse.replace(YEAR_THEN_PART, this::part);
        parse.replace(PART_ALONE, this::part);
        List.of(EDGE_MONTHS, FIRST_MONTHS, EDGE_QUARTERS).forEach(rule -> parse.replace(rule, this::edgeMonths));
        List.of(NUMBERED_MONTH, YEAR_THEN_NUMBER).forEach(rule -> parse.replace(rule, this::numberedMonth));
        // Elsewhere, "P1" may be a priority.
        parse.replace(NUMBER_ALONE, match -> calendar.isLedger() ? numberedMonth(match) : null);
        relative.read(parse);
        parse.replace(DAY_AFTER_RANGE, match -> years.place(day(match), match));
        parse.replace(DAY_BEFORE_RANGE, match -> years.place(day(match), match));
        parse.replace(DAY_MONTH, this::dayThenMonth);
        parse.replace(
                MONTH_DAY,
                match -> endsRangeOfDays(match, parse) ? years.place(day(match), match) : monthThenDay(match));
        parse.replace(MONTH_YEAR, match -> years.place(month(match), match));
        parse.replace(YEAR_MONTH, match -> years.place(month(match), match));
        parse.replace(WHICH_MONTH, this::whichMonth);
        parse.replace(MONTH, match -> {
            boolean verb = match.words().equals(List.of("may")) && !parse.hasAt(MAY_AS_MONTH, match.start());
            return verb ? null : years.place(month(match), match);
        });
        parse.replace(YEAR_TAG, match -> match.as(Tag.PERIOD, match.first().meaning()));
        parse.replace(BARE_YEAR, match -> bareYear(match, parse));
        AnchoredPeriodReader.read(parse, calendar);
        OpenPeriodReader.read(parse, calendar);
        if (isFiscal) {
            parse.replace(
                    PERIOD, match -> match.as(Tag.PERIOD, match.first().period().assuming(Basis.FISCAL)));
        }
    }

    /** A number that the data holds as a year is taken for one more readily. */
    private @Nullable Term bareYear(Match match, Parse parse) {
        PeriodPhrase year = years.named(match.number("year"), null);
        boolean counts = parse.is(match.end(), Tag.METRIC)
                && Math.abs(match.number("year") - calendar.today().getYear()) > 10;
        boolean plain = parse.hasAt(PLAINLY_A_YEAR, match.start()) && !counts;
        return plain || isHeld(year.on(Basis.CALENDAR).get(0)) ? match.as(Tag.PERIOD, year) : null;
    }

    private @Nullable Term numericDate(Match match) {
        String word = match.words().get(0);
        List<Integer> parts = numbers(word);
        boolean yearFirst = parts.get(0) > 99;
        int year = yearFirst ? parts.get(0) : calendar.fullYear(parts.get(2));
        if (year < 1900 || year > 2199) {
            return null;
        }
        List<Period> days = yearFirst
                ? day(year, parts.get(1), parts.get(2))
                : Stream.of(day(year, parts.get(1), parts.get(0)), day(year, parts.get(0), parts.get(1)))
                        .flatMap(List::stream)
                        .distinct()
                        .toList();
        return match.as(Tag.PERIOD, PeriodPhrase.dated(Unit.DAY, days).doubting("There is no " + Quote.of(word) + "."));
    }

    private static @Nullable Term numericMonth(Match match) {
        String word = match.words().get(0);
        int year = Collections.max(numbers(word));
        int month = Collections.min(numbers(word));
        if (month > 12 && month == (year + 1) % 100) {
            return null;
        }
        List<Period> months = day(year, month, 1).stream()
                .map(day -> Unit.MONTH.from(day.start()))
                .toList();
        return match.as(
                Tag.PERIOD, PeriodPhrase.dated(Unit.MONTH, months).doubting("There is no " + Quote.of(word) + "."));
    }

    private Term part(Match match) {
        String letter = match.word("letter") + match.word("late") + match.word("unit");
        Unit unit = letter.startsWith("q") ? Unit.QUARTER : Unit.HALF;
        int last = 12 / unit.months();
        String group = match.either("digit", "early", "ordinal");
        int number = List.of("last", "final").contains(match.word(group)) ? last : match.number(group);
        PeriodPhrase.Dates dates = (basis, year) -> number < 1 || number > last
                ? List.of()
                : List.of(calendar.months(year, (number - 1) * unit.months(), unit.months(), basis));
        return years.place(PeriodPhrase.of(unit, Basis.in(match.words()), PeriodPhrase.Kind.YEARLESS, dates), match);
    }

    /** "The first nine months of 2025", which follows the fiscal year as a quarter does. */
    private @Nullable Term edgeMonths(Match match) {
        int count = (match.has("count") ? match.number("count") : 1) * (match.has("quarters") ? 3 : 1);
        if (count < 1 || count > 12) {
            return null;
        }
        int skipped = List.of("first", "").contains(match.word("edge")) ? 0 : 12 - count;
        PeriodPhrase.Dates dates = (basis, year) -> List.of(calendar.months(year, skipped, count, basis));
        return years.place(PeriodPhrase.of(Unit.QUARTER, null, PeriodPhrase.Kind.YEARLESS, dates), match);
    }

    /** "P3 FY26" and "period 3 of 2026" are the fiscal year's third month. */
    private Term numberedMonth(Match match) {
        int number = match.number("number");
        PeriodPhrase.Dates dates = (basis, year) ->
                number < 1 || number > 12 ? List.of() : List.of(calendar.months(year, number - 1, 1, basis));
        return years.place(PeriodPhrase.of(Unit.QUARTER, Basis.FISCAL, PeriodPhrase.Kind.YEARLESS, dates), match);
    }

    private Term dayThenMonth(Match match) {
        if (!match.has("short")) {
            return years.place(day(match), match);
        }
        return years.place(
                day(match), new Match(match.start(), match.end(), match.terms(), Map.of("year", match.terms("short"))));
    }

    private static boolean endsRangeOfDays(Match match, Parse parse) {
        return parse.find(AFTER_A_DAY).stream()
                .anyMatch(found -> found.start() == match.start()
                        && found.term("start").period().unit() == Unit.DAY);
    }

    /** "Nov 25" is also November 2025, where the data holds that. */
    private Term monthThenDay(Match match) {
        PeriodPhrase day = day(match);
        boolean mayBeYear =
                !match.has("year") && !match.has("range") && match.word("day").matches("\\d\\d");
        if (mayBeYear) {
            Period month = month(match)
                    .on(Basis.CALENDAR, calendar.fullYear(match.number("day")))
                    .get(0);
            boolean nearToday =
                    Math.abs(month.start().getYear() - calendar.today().getYear()) <= 1;
            // "Nov-25" is how a spreadsheet writes a month.
            if (match.words().contains("-") && (isHeld(month) || nearToday)) {
                return match.as(Tag.PERIOD, PeriodPhrase.dated(Unit.MONTH, List.of(month)));
            }
            if (isHeld(month) || nearToday) {
                Stream<Period> days = day.around(data.get().orElse(month), Basis.CALENDAR).stream()
                        .filter(this::isHeld);
                List<Period> both = Stream.concat(Stream.of(month), days).toList();
                PeriodPhrase.Kind kind = both.size() == 1 ? PeriodPhrase.Kind.DOUBTFUL : PeriodPhrase.Kind.DATED;
                String doubt = Quote.of(match.typed()) + " may be a day or a month.";
                return match.as(
                        Tag.PERIOD,
                        PeriodPhrase.of(Unit.MONTH, null, kind, (basis, year) -> both)
                                .doubting(doubt));
            }
        }
        return years.place(day, match);
    }

    /** In December, "last November" may be the one just ended or that of last year. */
    private Term whichMonth(Match match) {
        LocalDate today = calendar.today();
        Period thisYears = month(match).on(Basis.CALENDAR, today.getYear()).get(0);
        Period lastYears = calendar.plusYears(thisYears, -1);
        boolean over = !thisYears.end().isAfter(today);
        List<Period> months;
        if (match.word("which").equals("next")) {
            months = List.of(thisYears.start().isAfter(today) ? thisYears : calendar.plusYears(thisYears, 1));
        } else if (match.word("which").equals("this") && match.terms("which").size() == 1) {
            months = List.of(thisYears);
        } else if (over && match.word("which").equals("last") && isHeld(lastYears)) {
            months = List.of(lastYears, thisYears);
        } else {
            months = List.of(over ? thisYears : lastYears);
        }
        return match.as(
                Tag.PERIOD, PeriodPhrase.of(Unit.MONTH, null, PeriodPhrase.Kind.FROM_TODAY, (basis, year) -> months));
    }

    private boolean isHeld(Period period) {
        return data.get().filter(span -> PeriodOverlap.overlap(span, period)).isPresent();
    }

    private PeriodPhrase month(Match match) {
        int month = monthNumber(match);
        return PeriodPhrase.of(
                Unit.MONTH,
                null,
                PeriodPhrase.Kind.YEARLESS,
                (basis, year) -> List.of(calendar.month(YearMonth.of(year, month), basis)));
    }

    private static PeriodPhrase day(Match match) {
        int month = monthNumber(match);
        int day = match.number("day");
        return PeriodPhrase.of(Unit.DAY, null, PeriodPhrase.Kind.YEARLESS, (basis, year) -> day(year, month, day));
    }

    private static List<Period> day(int year, int month, int day) {
        boolean exists = month >= 1 && month <= 12 && YearMonth.of(year, month).isValidDay(day);
        return exists ? List.of(Unit.DAY.from(LocalDate.of(year, month, day))) : List.of();
    }

    private static int monthNumber(Match match) {
        String start = match.word("month").substring(0, 3).toUpperCase(Locale.ROOT);
        return Stream.of(Month.values())
                .filter(month -> month.name().startsWith(start))
                .findFirst()
                .orElseThrow()
                .getValue();
    }
}
