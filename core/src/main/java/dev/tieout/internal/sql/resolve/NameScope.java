package dev.tieout.internal.sql.resolve;

import dev.tieout.Span;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.fault.FaultException;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.syntax.Dialect;
import dev.tieout.internal.warehouse.Table;
import dev.tieout.registry.yaml.Nearest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that an expression can use: its own SELECT's columns, then its aliases, then those of outer queries. */
record NameScope(
        List<Name> columns, List<Name> aliases, @Nullable NameScope outer, Dialect dialect) {

    /**
     * A column as a query can name it.
     *
     * @param qualifier its source's alias; empty where it has none
     */
    record Name(String qualifier, String name, Expr value, Visibility visibility) {
        Name with(Expr other, Visibility otherVisibility) {
            return new Name(qualifier, name, other, otherVisibility);
        }
    }

    /** How a column can be reached. */
    enum Visibility {
        PLAIN,
        /** The second of the two columns that USING merges. */
        QUALIFIED_ONLY,
        /** Left out of {@code *}. */
        BY_NAME_ONLY
    }

    NameScope withAliases(List<Name> others) {
        return new NameScope(columns, others, outer, dialect);
    }

    Optional<Expr> alias(String name) {
        return aliases.stream()
                .filter(alias -> same(alias.name(), name))
                .map(Name::value)
                .findFirst();
    }

    /** Only the columns of one table, for a name that gives its schema too. */
    NameScope of(Table table) {
        List<Name> own = columns.stream()
                .filter(name -> name.value() instanceof Expr.Column column
                        && table.equals(column.source().table()))
                .toList();
        return new NameScope(own, List.of(), outer == null ? null : outer.of(table), dialect);
    }

    boolean same(String one, String other) {
        return one.equalsIgnoreCase(other)
                && (one.equals(other) || dialect.fold(one).equals(dialect.fold(other)));
    }

    /** An ambiguous name gives its first meaning here, and the engine then refuses it. */
    Optional<Expr> find(@Nullable String qualifier, String name) {
        for (Name column : columns) {
            if (same(column.name(), name)
                    && (qualifier == null
                            ? column.visibility() != Visibility.QUALIFIED_ONLY
                            : same(column.qualifier(), qualifier))) {
                return Optional.of(column.value());
            }
        }
        Optional<Expr> alias = qualifier == null ? alias(name) : Optional.empty();
        return alias.isPresent() || outer == null ? alias : outer.find(qualifier, name);
    }

    /** What {@code *} or {@code qualifier.*} stands for. */
    List<Name> star(@Nullable String qualifier) {
        return columns.stream()
                .filter(column -> qualifier == null
                        ? column.visibility() == Visibility.PLAIN
                        : same(column.qualifier(), qualifier) && column.visibility() != Visibility.BY_NAME_ONLY)
                .toList();
    }

    /** The refusal of a name, with the nearest real ones. */
    FaultException unknown(@Nullable String qualifier, String name, Span span) {
        List<Name> known = all().filter(column -> column.visibility() != Visibility.BY_NAME_ONLY)
                .toList();
        List<String> nearest = Nearest.to(name, known.stream().map(Name::name).toList()).stream()
                .flatMap(near -> known.stream()
                        .filter(column -> column.name().equals(near))
                        .limit(2))
                .map(column -> (column.qualifier().isEmpty() ? "" : column.qualifier() + ".") + written(column.name()))
                .toList();
        boolean knownQualifier =
                qualifier == null || known.stream().anyMatch(column -> same(column.qualifier(), qualifier));
        return new FaultException(
                FaultCode.SCHEMA_UNKNOWN_COLUMN,
                knownQualifier
                        ? "There is no column " + (qualifier == null ? "" : qualifier + ".") + name + "."
                        : "Nothing in FROM is called " + qualifier + ".",
                nearest.isEmpty() ? "Name its table in FROM." : "Nearest: " + String.join(", ", nearest) + ".",
                span);
    }

    /** In quotes where the engine would otherwise change its case. */
    private String written(String name) {
        return same(name, Dialect.asciiLower(name)) ? name : Dialect.quoteName(name);
    }

    private Stream<Name> all() {
        return Stream.concat(columns.stream(), outer == null ? Stream.empty() : outer.all());
    }
}
