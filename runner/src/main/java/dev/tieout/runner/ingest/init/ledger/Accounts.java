package dev.tieout.runner.ingest.init.ledger;

import dev.tieout.runner.ingest.init.profile.Column;
import dev.tieout.runner.ingest.init.profile.Naming;
import dev.tieout.runner.ingest.init.profile.PeriodRows;
import dev.tieout.runner.ingest.init.profile.Profiler;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.runner.ingest.load.GroupTable;
import dev.tieout.schema.SqlText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The accounts that a table's rows are posted to, and the type of each. */
final class Accounts {
    private static final int MOST_ACCOUNTS = 5000;
    private static final int MOST_TYPES = 40;
    private static final double LEAST_KNOWN = 0.6;

    /** The references that lead to the table that names the accounts. */
    final List<Column> path;

    final TableProfile holder;
    final Column name;
    final List<Object> all;
    final Map<Object, AccountType> types = new LinkedHashMap<>();

    /** Where the types come from, for a comment. */
    String source = "";

    /** The column of types, if they all come from one. New accounts then need no change to a control. */
    private @Nullable Column typeColumn;

    private final Map<Object, AccountType> typeValues = new LinkedHashMap<>();

    /** Each name with each of its types. A budget may have Other under both its income and its costs. */
    private List<Map.Entry<Object, AccountType>> listed = List.of();

    /** The accounts of income and costs whose type only their name gives. */
    final List<Object> typedByName = new ArrayList<>();

    private Accounts(List<Column> path, TableProfile holder, Column name, Profiler profiler) {
        this.path = path;
        this.holder = holder;
        this.name = name;
        this.all = List.copyOf(profiler.values(holder, name).keySet());
    }

    /** By a reference to a table of accounts, or else by a column of the table's own. */
    static Optional<Accounts> of(TableProfile rows, Profiler profiler) {
        Optional<Accounts> found = rows.references.keySet().stream()
                .filter(column -> isAccount(column.name())
                        || isAccount(rows.targetOf(column).parent().noun))
                .flatMap(column -> nameIn(rows.targetOf(column).parent(), true).stream()
                        .map(name -> new Accounts(
                                List.of(column), rows.targetOf(column).parent(), name, profiler)))
                .findFirst()
                .or(() -> nameIn(rows, false)
                        .map(name -> new Accounts(List.of(), rows, distinctName(rows, name), profiler)));
        found.ifPresent(accounts -> accounts.readTypes(profiler));
        return found;
    }

    /** As {@link #of}, for a table that may itself be the chart of accounts. */
    static Optional<Accounts> ofChartOrPlan(TableProfile table, Profiler profiler) {
        return of(table, profiler)
                .filter(found -> table.time != null || found.name.kind() == Column.Kind.TEXT)
                .or(() -> nameIn(table, true).map(name -> {
                    Accounts chart = new Accounts(List.of(), table, name, profiler);
                    chart.readTypes(profiler);
                    return chart;
                }));
    }

    /** A report may have Materials under both its sales and its costs. Only their paths tell the two apart. */
    private static Column distinctName(TableProfile rows, Column name) {
        return rows.column(name.name() + GroupTable.PATH)
                .filter(path -> path.distinct() > name.distinct())
                .orElse(name);
    }

    private static boolean isAccount(String name) {
        return Naming.snake(name).matches("(?:.*_)?(?:accounts?|acct|nominal|konto|gl|coa)(?:_.*)?");
    }

    /** A column named for accounts, or else the text with the most values that no event would have. */
    private static Optional<Column> nameIn(TableProfile table, boolean chart) {
        return table.columns.stream()
                .filter(column -> column.kind() == Column.Kind.TEXT || column.kind() == Column.Kind.WHOLE)
                .filter(column ->
                        column.distinct() > 0 && column.distinct() <= MOST_ACCOUNTS && 2 * column.filled() > table.rows)
                .filter(
                        column -> !Naming.snake(column.name())
                                .matches(
                                        "(?:.*_)?(?:type|class|group|split|contra|offset|parent|level_\\d+|section|currency)(?:_.*)?"))
                .filter(column -> isAccount(column.name())
                        || Naming.snake(column.name())
                                .matches(
                                        chart
                                                ? "(?:full_|fully_qualified_)?name|title|description"
                                                : "column_1|line(?:_item)?|category"))
                .min(Comparator.comparing((Column column) -> column.kind() != Column.Kind.TEXT || column.isIdentifier())
                        .thenComparing(column -> !chart && !isAccount(column.name())));
    }

    private void readTypes(Profiler profiler) {
        for (Column column : holder.columns) {
            if (column.kind() == Column.Kind.TEXT && !column.equals(name) && column.distinct() <= MOST_TYPES) {
                tryTypes(column, profiler);
            }
        }
        if (typeColumn == null
                && all.stream().anyMatch(account -> SqlText.plain(account).contains(":"))) {
            all.forEach(
                    account -> AccountType.ofPath(SqlText.plain(account)).ifPresent(type -> types.put(account, type)));
            source = "the first parts of each account's name";
            // Where few names start with a type, Sales:Travel is as likely a department's cost.
            if (types.size() < LEAST_KNOWN * all.size()) {
                types.clear();
            }
        }
    }

    /** A transaction's type may be Expense too, but an account does not keep to one. The finest such column wins. */
    private void tryTypes(Column column, Profiler profiler) {
        Map<Object, AccountType> known = new LinkedHashMap<>();
        Set<Object> values = profiler.values(holder, column).keySet();
        values.forEach(value -> AccountType.of(value).ifPresent(type -> known.put(value, type)));
        if (known.isEmpty() || known.size() < LEAST_KNOWN * values.size()) {
            return;
        }
        List<List<@Nullable Object>> pairs = profiler.rows("SELECT DISTINCT " + name.sql() + ", " + column.sql()
                + " FROM " + holder.table.sqlName() + " WHERE " + name.sql() + " IS NOT NULL");
        List<Map.Entry<Object, AccountType>> typed = pairs.stream()
                .filter(pair -> known.containsKey(pair.get(1)))
                .map(pair ->
                        Map.entry(Objects.requireNonNull(pair.get(0)), Objects.requireNonNull(known.get(pair.get(1)))))
                .toList();
        Map<Object, AccountType> found = new LinkedHashMap<>();
        typed.forEach(pair -> found.put(pair.getKey(), pair.getValue()));
        boolean steady = !path.isEmpty() || pairs.size() <= all.size() + all.size() / 5;
        boolean better = found.size() > types.size()
                || (found.size() == types.size()
                        && Set.copyOf(known.values()).size()
                                > Set.copyOf(typeValues.values()).size());
        if (steady && better) {
            typeColumn = column;
            listed = typed;
            typeValues.clear();
            typeValues.putAll(known);
            types.clear();
            types.putAll(found);
            source = holder.name() + "." + column.name();
        }
    }

    /** Takes the types of accounts that another table names too, perhaps with a code before or after the name. */
    void learnFrom(Accounts other) {
        Map<String, Set<AccountType>> byKey = new HashMap<>();
        Stream.concat(other.types.entrySet().stream(), other.listed.stream())
                .forEach(typed -> keys(typed.getKey())
                        .forEach(key -> byKey.computeIfAbsent(key, unused -> new HashSet<>())
                                .add(typed.getValue())));
        int before = types.size();
        for (Object account : untyped()) {
            keys(account).stream()
                    .map(key -> byKey.getOrDefault(key, Set.of()))
                    .filter(found -> found.size() == 1)
                    .findFirst()
                    .ifPresent(found -> types.put(account, found.iterator().next()));
        }
        if (types.size() > before) {
            typeColumn = null;
            source = before == 0 ? other.source : source + " and " + other.source;
        }
    }

    /** Where the two disagree on an account, the other is right: a budget must follow the ledger's own types. */
    void follow(Accounts other) {
        Map<Object, AccountType> own = new LinkedHashMap<>(types);
        Column column = typeColumn;
        String ownSource = source;
        types.clear();
        learnFrom(other);
        own.forEach(types::putIfAbsent);
        boolean same = types.equals(own);
        typeColumn = same ? column : null;
        source = same ? ownSource : source;
    }

    boolean shares(Accounts other) {
        Set<String> theirs = other.allKeys();
        long shared = all.stream()
                .filter(account -> keys(account).stream().anyMatch(theirs::contains))
                .count();
        return shared > 0 && 3 * shared >= Math.min(all.size(), other.all.size());
    }

    /** Whether each account that the other has too is written the same way in both. */
    boolean spellsLike(Accounts other) {
        Set<String> theirs = other.allKeys();
        return all.stream()
                .allMatch(account -> other.all.contains(account) || Collections.disjoint(keys(account), theirs));
    }

    private Set<String> allKeys() {
        return all.stream().flatMap(account -> keys(account).stream()).collect(Collectors.toSet());
    }

    private static String withoutCode(String account) {
        return account.replaceFirst("^\\d[\\d.-]*\\W+|\\W*\\(\\d[\\d.-]*\\)$", "");
    }

    private static List<String> keys(Object account) {
        String text = SqlText.plain(account).toLowerCase(Locale.ROOT);
        String bare = withoutCode(text);
        return Stream.of(text, bare, text.replace(bare, "").replaceAll("\\D", ""), bare.replaceFirst("(?s).*:", ""))
                .filter(key -> !key.isEmpty())
                .toList();
    }

    List<Object> untyped() {
        return all.stream().filter(account -> !types.containsKey(account)).toList();
    }

    boolean has(AccountType type) {
        return typeColumn == null ? types.containsValue(type) : typeValues.containsValue(type);
    }

    List<Object> of(AccountType type) {
        return all.stream().filter(account -> types.get(account) == type).toList();
    }

    /** SQL for the table that names the accounts, that a row is of this type. */
    String ownTest(AccountType type) {
        return PeriodRows.among((typeColumn == null ? name : typeColumn).sql(), values(type::equals));
    }

    /** SQL that a row's account is one of these, and of this type. */
    String test(PeriodRows scope, Predicate<AccountType> wanted, List<Object> named) {
        return (typeColumn == null ? "" : test(scope, wanted) + " AND ")
                + PeriodRows.among(scope.sql(path, name), named);
    }

    /** SQL that a row's account is of one of these types, of which it must have some. */
    String test(PeriodRows scope, Predicate<AccountType> wanted) {
        return PeriodRows.among(sql(scope), values(wanted));
    }

    private List<Object> values(Predicate<AccountType> wanted) {
        return (typeColumn == null ? types : typeValues)
                .entrySet().stream()
                        .filter(value -> wanted.test(value.getValue()))
                        .map(Map.Entry::getKey)
                        .toList();
    }

    /** The column that {@link #test} reads. */
    String sql(PeriodRows scope) {
        return scope.sql(path, typeColumn == null ? name : typeColumn);
    }

    /** Gives the accounts that a budget does not list the type that their names say, as Interest Income does. */
    void completeByName() {
        for (Object account : typeColumn == null ? untyped() : List.of()) {
            AccountType.ofBalanceNamed(SqlText.plain(account))
                    .or(() ->
                            AccountType.of(withoutCode(SqlText.plain(account))).filter(AccountType::isProfitOrLoss))
                    .ifPresent(type -> {
                        types.put(account, type);
                        if (type.isProfitOrLoss()) {
                            typedByName.add(account);
                        }
                    });
        }
    }
}
