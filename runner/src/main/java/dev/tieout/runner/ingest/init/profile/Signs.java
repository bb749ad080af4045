package dev.tieout.runner.ingest.init.profile;

import dev.tieout.schema.SqlText;
import dev.tieout.text.Prose;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The column that says which way an unsigned amount went.
 *
 * @param minus the values that mark a debit, which takes money from a bank account
 */
public record Signs(Column mark, List<Object> minus, List<Object> plus, String evidence, String doubt) {
    private static final int MOST_MARKS = 4;
    private static final Pattern DEBIT =
            Pattern.compile("(?i)d|dr\\.?|db|dbit|deb|debit|debet|débit|débito|s|soll|af|out"
                    + "|outflow|outgoing|withdrawal|money out|paid out|expense|-");
    private static final Pattern CREDIT =
            Pattern.compile("(?i)c|cr\\.?|crdt|cred|credit|kredit|crédit|crédito|h|haben|bij"
                    + "|in|inflow|incoming|deposit|money in|paid in|income|\\+");

    static boolean isDebit(Object value) {
        return DEBIT.matcher(SqlText.plain(value)).matches();
    }

    static boolean isCredit(Object value) {
        return CREDIT.matcher(SqlText.plain(value)).matches();
    }

    /** The amount with its sign, where a credit is positive. */
    public String signed(String markSql, String amount) {
        return "CASE" + (plus.isEmpty() ? "" : " WHEN " + PeriodRows.among(markSql, plus) + " THEN " + amount)
                + (minus.isEmpty() ? "" : " WHEN " + PeriodRows.among(markSql, minus) + " THEN -" + amount) + " END";
    }

    /** By the words of a mark, for amounts whose signs no running balance has proved. */
    public static void guess(TableProfile profile, Profiler profiler) {
        for (Column mark : profile.columns) {
            if (mark.kind() == Column.Kind.TEXT
                    && mark.distinct() <= MOST_MARKS
                    && !profile.amounts().isEmpty()) {
                List<Object> values = List.copyOf(profiler.values(profile, mark).keySet());
                List<Object> minus = values.stream().filter(Signs::isDebit).toList();
                List<Object> plus = values.stream().filter(Signs::isCredit).toList();
                List<Object> others = values.stream()
                        .filter(value -> !minus.contains(value) && !plus.contains(value))
                        .toList();
                // The grades A to D are not marks, and nor are debit and credit as ways to pay.
                boolean marks = !minus.isEmpty()
                        && !plus.isEmpty()
                        && !Hint.CARD.fits(mark.name())
                        && others.stream().allMatch(Signs::isMemo);
                if (marks) {
                    apply(profile, mark, minus, plus, others, profiler);
                    return;
                }
            }
        }
    }

    private static boolean isMemo(Object value) {
        return SqlText.plain(value).matches("(?i)memo|none|info|n/a");
    }

    private static void apply(
            TableProfile profile,
            Column mark,
            List<Object> minus,
            List<Object> plus,
            List<Object> others,
            Profiler profiler) {
        if (!others.isEmpty() && profile.runningBalance == null) {
            profile.leaveOut(mark, others, mark.name() + " marks these rows as neither debit nor credit.");
        }
        long unmarked = profile.rows - mark.filled();
        for (Column amount : profile.amounts()) {
            // Separate columns for debits and credits, or a fee, need no sign from the mark.
            boolean unsigned = Profiler.real(amount.least()) >= 0
                    && !Hint.QUANTITY.fits(amount.name())
                    && !Hint.FEE.fits(amount.name())
                    && Stream.of(minus, plus)
                            .allMatch(side -> profiler.count(
                                            profile,
                                            PeriodRows.among(mark.sql(), side) + " AND " + amount.sql() + " > 0")
                                    > 0);
            if (unsigned) {
                profile.signs.putIfAbsent(
                        amount,
                        new Signs(
                                mark,
                                minus,
                                plus,
                                amount.name() + " is never negative, and " + mark.name() + " marks debits and credits.",
                                amount.name() + " is taken as negative where " + mark.name() + " is "
                                        + SqlText.plain(minus.get(0)) + ". No running balance proves it."
                                        + (unmarked == 0
                                                ? ""
                                                : " " + Prose.count(unmarked, "row") + " with no mark are left out.")));
            }
        }
    }
}
