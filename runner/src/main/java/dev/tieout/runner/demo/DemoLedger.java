package dev.tieout.runner.demo;

import dev.tieout.review.page.Assets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Generates the books of a made-up software company: a general ledger from January 2025 to June 2026, its invoices, and
 * a budget to December 2026. One journal of June 2026 books revenue that was never invoiced, which breaks a tie.
 */
public final class DemoLedger {
    public static final LocalDate DAY_AFTER = LocalDate.of(2026, 7, 1);
    public static final long UNINVOICED_CENTS = 1_840_000;

    private static final YearMonth FIRST = YearMonth.of(2025, 1);
    private static final int BUDGETED_MONTHS = 24;
    private static final int BANK = 1000;
    private static final int CAPITAL = 3000;
    private static final int SERVICES = 4100;
    private static final int ADVERTISING = 6100;

    /** What one account is budgeted in the first month, in dollars, and how fast that grows. */
    private record Item(int account, @Nullable Integer department, int dollars, double growth) {
        boolean isRevenue() {
            return account / 1000 == 4;
        }
    }

    private static final List<Item> ITEMS = List.of(
            new Item(4000, null, 310_000, 0.025),
            new Item(SERVICES, null, 42_000, 0.01),
            new Item(5000, null, 48_000, 0.02),
            new Item(5100, null, 21_000, 0.01),
            new Item(6010, 1, 104_000, 0.015),
            new Item(6010, 2, 58_000, 0.02),
            new Item(6010, 3, 27_000, 0.005),
            new Item(6020, 1, 19_000, 0.015),
            new Item(6020, 2, 11_000, 0.02),
            new Item(ADVERTISING, 2, 24_000, 0.02),
            new Item(6200, 3, 14_000, 0));

    private final Inserts rows;
    private final Random random = new Random(Everrest.SEED);
    private int journals;
    private int lines;
    private int invoices;

    private DemoLedger(Inserts rows) {
        this.rows = rows;
    }

    /** Writes a new SQLite file, the same on every run. */
    public static void write(Path file) throws IOException {
        try (Connection connection = DriverManager.getConnection(
                        "jdbc:sqlite:" + file.toAbsolutePath().toUri());
                java.sql.Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            statement.executeUpdate(Assets.read(DemoLedger.class, "ledger.sql"));
            try (Inserts rows = new Inserts(connection)) {
                new DemoLedger(rows).fill();
            }
            connection.commit();
        } catch (SQLException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    public static void writeRegistry(Path file) throws IOException {
        Files.writeString(file, Assets.read(DemoLedger.class, "ledger.yaml"));
    }

    private void fill() throws SQLException {
        for (int entity = 1; entity <= 2; entity++) {
            journal(entity, FIRST.atDay(1), "posted", "Shares issued", new Item(CAPITAL, null, 0, 0), -50_000_000);
            for (int month = 0; month < BUDGETED_MONTHS; month++) {
                for (Item item : ITEMS) {
                    month(entity, month, item);
                }
            }
        }
        journal(
                2,
                DAY_AFTER.minusDays(1),
                "posted",
                "Manual accrual",
                new Item(SERVICES, null, 0, 0),
                -UNINVOICED_CENTS);
        journal(1, DAY_AFTER.minusDays(2), "draft", "Conference", new Item(ADVERTISING, 2, 0, 0), 950_000);
    }

    private void month(int entity, int number, Item item) throws SQLException {
        YearMonth month = FIRST.plusMonths(number);
        long budget =
                Math.round(item.dollars() * StrictMath.pow(1 + item.growth(), number) * (entity == 1 ? 1 : 0.4) / 100)
                        * 100;
        rows.add("budget", month.atDay(1).toString(), entity, item.account(), item.department(), budget);
        if (!month.atDay(1).isBefore(DAY_AFTER)) {
            return;
        }
        // A campaign in March 2026 gives the variance something to explain.
        boolean campaign = item.account() == ADVERTISING && month.equals(YearMonth.of(2026, 3));
        double pace = campaign ? 2.1 : item.isRevenue() ? 1.02 : 1;
        for (int day : List.of(7, 14, 21, month.lengthOfMonth())) {
            long cents = Math.round(budget * 25 * pace * (0.94 + 0.12 * random.nextDouble()));
            if (item.isRevenue()) {
                rows.add("invoices", ++invoices, entity, month.atDay(day).toString(), cents / 100.0);
            }
            journal(
                    entity,
                    month.atDay(day),
                    "posted",
                    item.isRevenue() ? "Invoice " + invoices : "Payment",
                    item,
                    item.isRevenue() ? -cents : cents);
        }
    }

    /** Debits the item's account, or for a negative amount credits it, against the bank. */
    private void journal(int entity, LocalDate day, String status, String memo, Item item, long cents)
            throws SQLException {
        double debit = Math.max(cents, 0) / 100.0;
        double credit = Math.max(-cents, 0) / 100.0;
        rows.add("journals", ++journals, entity, day.toString(), status, memo);
        rows.add("journal_lines", ++lines, journals, item.account(), item.department(), debit, credit);
        rows.add("journal_lines", ++lines, journals, BANK, null, credit, debit);
    }
}
