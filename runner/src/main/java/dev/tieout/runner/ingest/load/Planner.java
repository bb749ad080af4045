package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Amount;
import dev.tieout.documents.sheet.Cells;
import dev.tieout.documents.sheet.DateOrder;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.documents.sheet.Origin;
import dev.tieout.documents.sheet.WrittenDate;
import dev.tieout.periods.PeriodName;
import dev.tieout.text.Prose;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides how each column is read, and words whatever the file and the flags leave in doubt. */
final class Planner {
    private static final Pattern NAMES_DATES = Pattern.compile(
            ".*[a-z](?:Date|edAt|edOn)|(?i:(?:.*_)?(?:date|dt|datum|timestamp)|date_(?!key|id).*|.*ed_(?:at|on)|day|posted|created)");

    private final List<ColumnProfile> profiles;
    private final LoadChoices choices;
    private final Origin origin;
    private final List<String> doubts = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    private Planner(List<ColumnProfile> profiles, LoadChoices choices, Origin origin) {
        this.profiles = profiles;
        this.choices = choices;
        this.origin = origin;
    }

    static ColumnPlan plan(List<ColumnProfile> profiles, LoadChoices choices, Origin origin) {
        Planner planner = new Planner(profiles, choices, origin);
        List<StoredColumn> columns = profiles.stream().map(planner::column).toList();
        return new ColumnPlan(columns, List.copyOf(planner.doubts), List.copyOf(planner.notes));
    }

    private StoredColumn column(ColumnProfile profile) {
        return switch (profile.kind()) {
            case FIGURES -> figures(profile);
            case DAYS -> days(profile);
            case MONTHS -> months(profile);
            case TRUTHS -> {
                notePlaceholders(profile);
                yield plain(profile, ColumnType.BOOLEAN);
            }
            case CODES -> {
                note(profile, "kept as text, because of " + profile.misfits().first(origin) + ".");
                yield text(profile);
            }
            case TEXT -> text(profile);
            case EMPTY -> plain(profile, ColumnType.EMPTY);
        };
    }

    private static StoredColumn plain(ColumnProfile profile, ColumnType type) {
        return new StoredColumn(profile.name, profile.heading, type, DecimalMark.POINT, DateOrder.DAY_FIRST);
    }

    private StoredColumn text(ColumnProfile profile) {
        Tally found = profile.placeholdersAsText;
        if (found.any()) {
            note(
                    profile,
                    found.first(origin) + " is kept as text, and would count as a value. If it stands for none, give"
                            + " --null '" + found.text() + "'.");
        }
        return plain(profile, ColumnType.TEXT);
    }

    private StoredColumn months(ColumnProfile profile) {
        notePlaceholders(profile);
        if (profile.twoDigitMonths.any() && choices.yearsFrom() == null) {
            doubt(
                    profile,
                    profile.twoDigitMonths,
                    "may be a month with a two-digit year. Give --years-from 2000 to read it so, or --type "
                            + profile.name + "=text.");
        }
        note(profile, "months such as " + profile.months.first(origin) + " are stored as their first day.");
        return plain(profile, ColumnType.DATE);
    }

    private StoredColumn figures(ColumnProfile profile) {
        NumbersSeen figures = profile.figures;
        checkMisfits(profile, "a number");
        checkUnits(profile);
        DecimalMark mark = settle(profile, other -> other.figures.marks, choices.decimal(), "--decimal");
        boolean whole = profile.expected == Expectation.INTEGERS
                || (profile.expected != Expectation.DECIMALS && figures.areIntegers(mark));
        if (whole && figures.fraction(mark).any()) {
            doubt(profile, figures.fraction(mark), "is not an integer. Give --type " + profile.name + "=decimal.");
        }
        boolean countsDays = figures.allBetween(20_000, 80_000) || figures.allBetween(19_000_101, 20_991_231);
        if (profile.expected == Expectation.ANYTHING
                && figures.all.any()
                && countsDays
                && NAMES_DATES.matcher(profile.name).matches()) {
            doubt(
                    profile,
                    figures.all,
                    "may be a date that was saved as a number. Give --type " + profile.name + "=date, or --type "
                            + profile.name + (whole ? "=integer." : "=decimal."));
        }
        if (profile.expected == Expectation.ANYTHING && profile.namesCodes) {
            checkCodes(profile, mark);
        }
        ColumnType type = whole ? ColumnType.INTEGER : ColumnType.DECIMAL;
        return new StoredColumn(
                profile.name, profile.heading, type, mark, DateOrder.DAY_FIRST, creditsNegative(profile));
    }

    /** A card statement marks only its payments, which then go against the unmarked charges. */
    private boolean creditsNegative(ColumnProfile profile) {
        NumbersSeen figures = profile.figures;
        boolean credits = figures.credits.any() && figures.unmarked.any();
        Tally negative = credits ? figures.credits : figures.debits;
        if (credits && figures.debits.any()) {
            doubt(
                    profile,
                    figures.unmarked,
                    "has neither CR nor DR, as others have. Add its mark, or give --type " + profile.name + "=text.");
        } else if (negative.any()) {
            note(profile, "amounts such as " + negative.first(origin) + " are stored as negative.");
        }
        return credits;
    }

    /** As numbers, the accounts 4000.1 and 4000.10 would be one, and so would all invoices shown as 1.23457E+15. */
    private void checkCodes(ColumnProfile profile, DecimalMark mark) {
        NumbersSeen figures = profile.figures;
        if (figures.withExponent.any()) {
            doubt(
                    profile,
                    figures.withExponent,
                    "may be a code whose last digits a spreadsheet has dropped. Export the column as text, or give --type "
                            + profile.name + "=text.");
        } else if (figures.fraction(mark).any() && figures.unit().isEmpty()) {
            doubt(
                    profile,
                    figures.fraction(mark),
                    "may be a code or an amount. Give --type " + profile.name + "=text, or --type " + profile.name
                            + "=decimal.");
        }
    }

    private void checkUnits(ColumnProfile profile) {
        NumbersSeen figures = profile.figures;
        boolean percent = figures.unit().equals("%");
        Tally odd = percent ? Tally.of(List.of(figures.withOtherUnit, figures.withoutUnit)) : figures.withOtherUnit;
        if (odd.any()) {
            doubt(
                    profile,
                    odd,
                    "is not in the unit of " + figures.withUnit.first(origin) + ", so they cannot be added up."
                            + " Write them in one unit, or give --type " + profile.name + "=text.");
        } else if (percent) {
            note(profile, "percentages such as " + figures.withUnit.first(origin) + " are stored as fractions of 1.");
        }
    }

    private StoredColumn days(ColumnProfile profile) {
        Days days = profile.days;
        checkMisfits(profile, "a real date");
        DateOrder order = settle(profile, other -> other.days.orders, choices.dates(), "--dates");
        if (days.twoDigitYears.any() && choices.yearsFrom() == null) {
            doubt(
                    profile,
                    days.twoDigitYears,
                    "has a two-digit year. Give --years-from 2000 to read 2000 to 2099, or another first year.");
        }
        if (days.withZone.any()) {
            note(profile, "times such as " + days.withZone.first(origin) + " keep their offset from UTC.");
        }
        boolean timed = days.withTime.any() || profile.expected == Expectation.TIMESTAMPS;
        ColumnType type = timed ? ColumnType.TIMESTAMP : ColumnType.DATE;
        return new StoredColumn(profile.name, profile.heading, type, DecimalMark.POINT, order);
    }

    private void checkMisfits(ColumnProfile profile, String wanted) {
        notePlaceholders(profile);
        Tally misfits = profile.misfits();
        if (misfits.any()) {
            String others = misfits.count() == 1 ? "" : " (the first of " + Prose.number(misfits.count()) + ")";
            doubt(
                    profile,
                    misfits,
                    "is not " + wanted + others + ". Correct it, read it as empty with --null VALUE, leave the row out"
                            + " with --skip-lines " + misfits.line() + ", or give --type " + profile.name + "=text.");
        }
    }

    private void notePlaceholders(ColumnProfile profile) {
        Tally found = profile.placeholders;
        if (found.any()) {
            note(profile, Prose.count(found.count(), "cell") + " such as " + found.first(origin) + " stored as NULL.");
        }
    }

    /** By the flag, or else by the column's own cells, or else by the file's other columns. */
    private <C extends Enum<C>> C settle(
            ColumnProfile profile, Function<ColumnProfile, WritingStyles<C>> of, @Nullable C given, String flag) {
        WritingStyles<C> own = of.apply(profile);
        if (given != null) {
            if (own.against(given).any()) {
                doubt(
                        profile,
                        own.against(given),
                        "does not fit " + flag + " " + Prose.hyphenated(given) + ". Correct one of them.");
            }
            return given;
        }
        List<C> open = own.allowed();
        if (open.isEmpty()) {
            doubtMixture(
                    profile,
                    own.against(own.all().get(0)),
                    own.against(own.all().get(1)));
            return own.all().get(0);
        }
        Tally ambiguous = own.ambiguousAmong(open);
        if (!ambiguous.any()) {
            return open.get(0);
        }
        List<C> inFile = new ArrayList<>(open);
        profiles.stream()
                .filter(other -> other.kind() == profile.kind())
                .forEach(other -> inFile.retainAll(of.apply(other).allowed()));
        if (!inFile.isEmpty() && !own.ambiguousAmong(inFile).any()) {
            note(
                    profile,
                    ambiguous.first(origin) + " is read as with " + flag + " " + Prose.hyphenated(inFile.get(0))
                            + ", which is how the file's other columns are written.");
            return inFile.get(0);
        }
        doubt(
                profile,
                ambiguous,
                "can be read in more than one way. Give "
                        + open.stream()
                                .map(choice ->
                                        flag + " " + Prose.hyphenated(choice) + meaning(ambiguous.text(), choice))
                                .collect(Collectors.joining(" or "))
                        + ".");
        return open.get(0);
    }

    private void doubtMixture(ColumnProfile profile, Tally one, Tally other) {
        Tally later = one.line() > other.line() ? one : other;
        Tally earlier = one.line() > other.line() ? other : one;
        doubt(
                profile,
                later,
                "is not written like " + earlier.first(origin) + ". Write them alike, or give --type " + profile.name
                        + "=text.");
    }

    private String meaning(String text, Enum<?> choice) {
        if (choice instanceof DecimalMark mark) {
            Amount amount = Amount.parse(text, mark);
            return amount == null ? "" : " (" + amount.value().toPlainString() + ")";
        }
        WrittenDate date = WrittenDate.parse(text);
        LocalDate day = date == null ? null : date.day((DateOrder) choice, choices.firstYear());
        return day == null ? "" : " (" + PeriodName.day(day) + ")";
    }

    private void doubt(ColumnProfile profile, Tally cells, String what) {
        doubts.add(origin.name() + ", " + origin.at(cells.line()) + ", column " + profile.name + ": "
                + Cells.quote(cells.text()) + " " + what);
    }

    private void note(ColumnProfile profile, String what) {
        notes.add("Column " + profile.name + ": " + what);
    }
}
