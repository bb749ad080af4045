package dev.tieout.runner.ingest.init.dbt;

import dev.tieout.runner.ingest.init.profile.Column;
import dev.tieout.runner.ingest.init.profile.Naming;
import dev.tieout.runner.ingest.init.profile.Profiler;
import dev.tieout.runner.ingest.init.profile.TableProfile;
import dev.tieout.schema.SqlText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One semantic model's rows in a period, with a left join for each entity that a filter goes through. */
final class DbtScope {
    private static final Pattern JINJA = Pattern.compile("(?s)\\{\\{.*?}}");
    private static final String TEXT = "\\s*['\"](\\w+)['\"]\\s*";
    private static final Pattern CALL = Pattern.compile("\\{\\{\\s*(Dimension|TimeDimension|Entity)\\(" + TEXT
            + "(?:,(?:\\s*time_granularity_name\\s*=)?" + TEXT
            + ")?(?:,\\s*entity_path\\s*=\\s*\\[([\\w\\s,'\"]*)]\\s*)?\\)"
            + "(?:\\.grain\\(" + TEXT + "\\))?\\s*}}");
    private static final String SLOT = "tieout_slot_";
    private static final List<String> GRAINS = List.of("day", "week", "month", "quarter", "year");

    private final DbtModel base;
    private final DbtModel.Element time;
    private final DbtProject project;
    private final DbtTables tables;
    private final Profiler profiler;
    private final DbtDates dates;
    private final boolean qualified;
    private final Map<List<String>, Joined> joins = new LinkedHashMap<>();
    private final Set<String> aliases = new HashSet<>();
    private final Joined root;

    private record Joined(DbtModel model, String alias, String clause) {}

    /** @param qualified whether columns are written with their table, as they must be once there is a join */
    DbtScope(
            DbtModel base,
            DbtModel.Element time,
            DbtProject project,
            DbtTables tables,
            Profiler profiler,
            boolean qualified) {
        this.base = base;
        this.time = time;
        this.project = project;
        this.tables = tables;
        this.profiler = profiler;
        this.dates = new DbtDates(profiler.isUntyped());
        this.qualified = qualified;
        String alias = SqlText.name(Naming.claim(aliases, tables.profileOf(base).noun));
        this.root = new Joined(
                base, alias, "FROM " + Naming.sql(tables.profileOf(base).table) + (qualified ? " " + alias : ""));
    }

    boolean hasJoins() {
        return !joins.isEmpty();
    }

    /** An expression over the model's own columns. */
    String own(String expr) {
        return DbtSql.rewrite(expr, columnsOf(root));
    }

    String fromWhere(List<String> filters, DbtFormula.Measure measure) {
        TableProfile profile = tables.profileOf(base);
        String sql = operand(time.expr(), root);
        String date = DbtSql.column(time.expr(), profile)
                .map(column -> {
                    if (column.kind() != Column.Kind.DATE && column.filled() > 0) {
                        throw new NotCarriedException(column.name() + " does not hold dates");
                    }
                    return profiler.comparableDate(profile, column, sql);
                })
                .orElse(sql);
        if (measure.isCoarse()
                && (profile.timeGrain == null || !profile.timeGrain.value().equals(time.granularity()))) {
            throw new NotCarriedException(
                    "its time has the grain '" + time.granularity() + "', and is not its table's time");
        }
        Optional<String> first = measure.span() instanceof DbtSpan.Cumulative span
                ? span.firstDay(dates, measure.isCoarse())
                : Optional.of(":start");
        String from = Stream.concat(Stream.of(root), joins.values().stream())
                .map(Joined::clause)
                .collect(Collectors.joining("\n"));
        String where =
                "\nWHERE " + filters.stream().map(test -> test + "\n  AND ").collect(Collectors.joining())
                        + first.map(day -> date + " >= " + day + " AND ").orElse("") + date + " < :end";
        return from + (measure.span() instanceof DbtSpan.OneDate span ? oneDate(span, from + where) : "") + where;
    }

    /** dbt chooses the date among the rows that pass the filters and lie in the period. */
    private String oneDate(DbtSpan.OneDate span, String rows) {
        String day = truncated(span.date(), "", root);
        List<String> keys = span.groupings().stream()
                .map(entity -> operand(entity.expr(), root))
                .toList();
        StringBuilder columns = new StringBuilder();
        StringBuilder on = new StringBuilder();
        for (int index = 0; index < keys.size(); index++) {
            columns.append(", " + keys.get(index) + " AS chosen_key_" + index);
            on.append(" AND chosen.chosen_key_" + index + " = " + keys.get(index));
        }
        return "\nJOIN (\nSELECT " + span.choice() + "(" + day + ") AS chosen_date" + columns + "\n" + rows
                + (keys.isEmpty() ? "" : "\nGROUP BY " + String.join(", ", keys))
                + "\n) chosen ON chosen.chosen_date = " + day + on;
    }

    /** A filter as SQL, in parentheses. */
    String filter(String template) {
        List<String> slots = new ArrayList<>();
        String plain = JINJA.matcher(template).replaceAll(found -> {
            slots.add(expand(found.group()));
            return SLOT + (slots.size() - 1);
        });
        String sql = DbtSql.rewrite(plain, name -> {
            if (name.matches(SLOT + "\\d{1,4}")) {
                return slots.stream()
                        .skip(Integer.parseInt(name.substring(SLOT.length())))
                        .findFirst();
            } else if (tables.profileOf(base).column(name).isPresent()) {
                throw new NotCarriedException(
                        "its filter names " + name + " outside Dimension(), where dbt may not read it as that column");
            }
            return Optional.empty();
        });
        if (sql.contains(SLOT)) {
            throw new NotCarriedException("its filter has Jinja inside a text or a name");
        }
        return "(" + sql + ")";
    }

    private String expand(String jinja) {
        Matcher call = CALL.matcher(jinja);
        if (!call.matches()) {
            throw new NotCarriedException(
                    "its filter uses " + jinja + ", and only Dimension, TimeDimension and Entity are read");
        }
        List<String> path = new ArrayList<>();
        Pattern.compile("\\w+")
                .matcher(Objects.requireNonNullElse(call.group(4), ""))
                .results()
                .forEach(link -> path.add(link.group()));
        path.addAll(List.of(call.group(2).split("__", -1)));
        String grain = Objects.requireNonNullElse(call.group(3), Objects.requireNonNullElse(call.group(5), ""))
                .toLowerCase(Locale.ROOT);
        if (path.size() > 1 && GRAINS.contains(path.get(path.size() - 1))) {
            grain = path.remove(path.size() - 1);
        }
        String name = path.remove(path.size() - 1);
        if (name.equals("metric_time") && path.isEmpty()) {
            return truncated(time, grain, root);
        }
        Function<DbtModel, Optional<DbtModel.Element>> element =
                model -> call.group(1).equals("Entity") ? model.entity(name) : model.dimension(name);
        Joined holder =
                reach(root, path, List.of(), model -> element.apply(model).isPresent(), call.group(2));
        DbtModel.Element found = element.apply(holder.model).orElseThrow();
        return found.isTime() ? truncated(found, grain, holder) : operand(found.expr(), holder);
    }

    /** Follows entities to the one model that has what is wanted. */
    private Joined reach(Joined from, List<String> links, List<String> taken, Predicate<DbtModel> wanted, String name) {
        boolean own = links.isEmpty()
                || (links.size() == 1
                        && taken.isEmpty()
                        && (base.isIdentifiedBy(links.get(0))
                                || base.primaryEntity().equalsIgnoreCase(links.get(0))));
        if (own && wanted.test(from.model)) {
            return from;
        }
        List<DbtModel> next = links.isEmpty() || from.model.entity(links.get(0)).isEmpty()
                ? List.of()
                : project.models.stream()
                        .filter(model -> !model.equals(from.model)
                                && model.entity(links.get(0))
                                        .filter(entity -> !entity.type().equals("foreign"))
                                        .isPresent())
                        .filter(model -> links.size() == 1
                                ? wanted.test(model)
                                : model.entity(links.get(1)).isPresent())
                        .toList();
        if (next.size() != 1) {
            throw new NotCarriedException("its filter names " + name + ", which "
                    + (next.isEmpty() ? "no" : "more than one") + " semantic model gives it");
        }
        DbtModel target = next.get(0);
        List<String> route = Stream.concat(taken.stream(), Stream.of(links.get(0), target.name()))
                .toList();
        Joined joined = joins.computeIfAbsent(route, unused -> join(from, target, links.get(0)));
        return reach(joined, links.subList(1, links.size()), route, wanted, name);
    }

    private Joined join(Joined from, DbtModel target, String entity) {
        if (target.hasHistory()
                || !target.isIdentifiedBy(entity)
                || (target.isPartitioned() && from.model.isPartitioned())) {
            throw new NotCarriedException("its filter goes to " + target.name() + ", which dbt joins by date as well");
        }
        TableProfile profile = tables.profileOf(target);
        Joined bare = new Joined(target, SqlText.name(Naming.claim(aliases, profile.noun)), "");
        return new Joined(
                target,
                bare.alias,
                "LEFT JOIN " + Naming.sql(profile.table) + " " + bare.alias + " ON "
                        + operand(target.entity(entity).orElseThrow().expr(), bare) + " = "
                        + operand(from.model.entity(entity).orElseThrow().expr(), from));
    }

    /** In a filter, dbt cuts a time down to its grain, so that {@code <= '2024-01-31'} takes in all of that day. */
    private String truncated(DbtModel.Element dimension, String asked, Joined holder) {
        String grain = asked.isEmpty() ? dimension.granularity() : asked;
        String sql = operand(dimension.expr(), holder);
        if (!GRAINS.contains(grain)) {
            throw new NotCarriedException("its filter takes " + dimension.name() + " by "
                    + (grain.isEmpty() ? "no stated grain" : "the " + grain));
        }
        return dates.startOf(grain, sql);
    }

    private String operand(String expr, Joined holder) {
        return DbtSql.operand(expr, columnsOf(holder));
    }

    private Function<String, Optional<String>> columnsOf(Joined holder) {
        return name -> tables.profileOf(holder.model)
                .column(name)
                .map(column -> (qualified ? holder.alias + "." : "") + column.sql());
    }
}
