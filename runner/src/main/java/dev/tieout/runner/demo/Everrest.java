package dev.tieout.runner.demo;

import dev.tieout.review.page.Assets;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** Generates the warehouse of Everrest, a made-up marketplace, with sales from July 2025 to June 2026. */
public final class Everrest {
    public static final int ORDERS = 12_000;
    public static final long SEED = 42;
    public static final LocalDate DAY_AFTER = LocalDate.of(2026, 7, 1);

    private static final LocalDate FIRST_DAY = DAY_AFTER.minusYears(1);
    private static final int MERCHANTS = 120;
    private static final int SECONDS_A_DAY = 86_400;
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final List<String> CATEGORIES =
            List.of("Electronics", "Home & Garden", "Fashion", "Beauty", "Sports", "Toys", "Grocery", "Books");
    private static final List<String> REGIONS = List.of("North", "South", "East", "West", "Central");
    private static final List<String> CHANNELS = Arrays.asList("organic", "paid", "referral", null);
    private static final List<String> STATUSES = List.of("delivered", "cancelled", "returned", "pending");
    private static final List<String> METHODS = List.of("card", "wallet", "transfer");
    private static final List<Tier> TIERS =
            List.of(new Tier("standard", 29), new Tier("plus", 99), new Tier("enterprise", 499));
    private static final List<Integer> SHIPPING_CENTS = List.of(0, 399, 599, 999);
    private static final List<Integer> PERCENT_OF_LIST_PRICE = List.of(100, 90, 80);
    private static final Map<Month, Double> SEASON =
            Map.of(Month.NOVEMBER, 1.5, Month.DECEMBER, 1.7, Month.JANUARY, 0.8);

    private record Tier(String name, int monthlyFee) {}

    private record Product(int id, int merchant, long cents) {}

    private final Inserts rows;
    /** The algorithms of this class are fixed by its specification, so a seed gives the same data on every JDK. */
    private final Random random;

    private final int customers;
    private final List<Product> products = new ArrayList<>();

    private Everrest(Inserts rows, int customers, long seed) {
        this.rows = rows;
        this.customers = customers;
        this.random = new Random(seed);
    }

    /** Writes a new SQLite file, with a little over two lines for each order. */
    public static void write(Path file, int orders, long seed) throws IOException {
        if (Files.exists(file)) {
            throw new FileAlreadyExistsException(file.toString());
        }
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA journal_mode = OFF");
            connection.setAutoCommit(false);
            statement.executeUpdate(Assets.read(Everrest.class, "schema.sql"));
            try (Inserts rows = new Inserts(connection)) {
                Everrest market = new Everrest(rows, Math.max(1, orders / 3), seed);
                market.calendar();
                market.merchants();
                market.customers();
                market.sales(orders);
            }
            statement.executeUpdate("ANALYZE");
            connection.commit();
        } catch (SQLException failure) {
            throw new IOException(failure.getMessage(), failure);
        }
    }

    public static void writeRegistry(Path file) throws IOException {
        Files.writeString(file, Assets.read(Everrest.class, "registry.yaml"));
    }

    private void calendar() throws SQLException {
        for (LocalDate day = FIRST_DAY.withDayOfYear(1); day.getYear() <= DAY_AFTER.getYear(); day = day.plusDays(1)) {
            int quarter = day.get(IsoFields.QUARTER_OF_YEAR);
            int daysSinceMonday = day.getDayOfWeek().getValue() - 1;
            rows.add(
                    "dim_date",
                    key(day),
                    day.toString(),
                    day.getYear(),
                    quarter,
                    day.getMonthValue(),
                    day.getDayOfMonth(),
                    daysSinceMonday);
        }
    }

    private void merchants() throws SQLException {
        for (int merchant = 1; merchant <= MERCHANTS; merchant++) {
            Tier tier = TIERS.get(draw(6, 3, 1));
            String name = String.format(Locale.ROOT, "Merchant %03d", merchant);
            rows.add(
                    "dim_merchant",
                    merchant,
                    name,
                    CATEGORIES.get(merchant % CATEGORIES.size()),
                    tier.name(),
                    tier.monthlyFee());
            for (int left = 3 + random.nextInt(7); left > 0; left--) {
                long cents = Math.round(100 * StrictMath.exp(3.6 + 0.7 * random.nextGaussian()));
                Product product = new Product(products.size() + 1, merchant, cents);
                products.add(product);
                rows.add(
                        "dim_product",
                        product.id(),
                        merchant,
                        String.format(Locale.ROOT, "Product %04d", product.id()),
                        dollars(cents));
            }
        }
    }

    private void customers() throws SQLException {
        for (int customer = 1; customer <= customers; customer++) {
            String signedUp = FIRST_DAY.minusDays(random.nextInt(700)).toString();
            rows.add(
                    "dim_customer",
                    customer,
                    REGIONS.get(random.nextInt(REGIONS.size())),
                    CHANNELS.get(draw(5, 3, 1, 1)),
                    signedUp);
        }
    }

    /** Orders are numbered in the order of time. */
    private void sales(int orders) throws SQLException {
        List<LocalDate> days = FIRST_DAY.datesUntil(DAY_AFTER).toList();
        double[] weights = days.stream()
                .mapToDouble(day -> SEASON.getOrDefault(day.getMonth(), 1.0))
                .toArray();
        int[] ordersOfDay = new int[days.size()];
        for (int order = 0; order < orders; order++) {
            ordersOfDay[draw(weights)]++;
        }
        int order = 0;
        for (int day = 0; day < days.size(); day++) {
            for (int second : IntStream.generate(() -> random.nextInt(SECONDS_A_DAY))
                    .limit(ordersOfDay[day])
                    .sorted()
                    .toArray()) {
                order(++order, days.get(day).atStartOfDay().plusSeconds(second));
            }
        }
    }

    private void order(int order, LocalDateTime placed) throws SQLException {
        int customer = 1 + random.nextInt(customers);
        String status = STATUSES.get(draw(86, 6, 5, 3));
        long shipping = SHIPPING_CENTS.get(random.nextInt(SHIPPING_CENTS.size()));
        Set<Product> basket = new LinkedHashSet<>();
        for (int lines = 1 + draw(38, 28, 19, 10, 5); basket.size() < lines; ) {
            basket.add(products.get(random.nextInt(products.size())));
        }
        long total = shipping;
        for (Product product : basket) {
            int quantity = 1 + draw(7, 2, 1);
            long amount = Math.round(product.cents() * quantity * PERCENT_OF_LIST_PRICE.get(draw(2, 1, 1)) / 100.0);
            total += amount;
            rows.add(
                    "fact_orders",
                    null,
                    order,
                    customer,
                    product.merchant(),
                    product.id(),
                    key(placed.toLocalDate()),
                    MOMENT.format(placed),
                    status,
                    quantity,
                    dollars(amount),
                    dollars(shipping));
        }
        if (!status.equals("cancelled")) {
            payments(order, placed, total);
        }
    }

    private void payments(int order, LocalDateTime placed, long cents) throws SQLException {
        int instalments = 1 + draw(8, 1, 1);
        String method = METHODS.get(draw(6, 3, 1));
        for (int paid = 0; paid < instalments; paid++) {
            long share = (cents + paid) / instalments;
            rows.add("fact_payments", null, order, MOMENT.format(placed.plusHours(paid)), method, dollars(share));
        }
    }

    /** An index, each as likely as its weight. */
    private int draw(double... weights) {
        double left = random.nextDouble() * Arrays.stream(weights).sum();
        int index = 0;
        while (index < weights.length - 1 && left >= weights[index]) {
            left -= weights[index++];
        }
        return index;
    }

    private static int key(LocalDate day) {
        return Integer.parseInt(DateTimeFormatter.BASIC_ISO_DATE.format(day));
    }

    private static double dollars(long cents) {
        return cents / 100.0;
    }
}
