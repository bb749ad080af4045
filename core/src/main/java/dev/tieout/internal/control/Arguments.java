package dev.tieout.internal.control;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.periods.PeriodOverlap;
import dev.tieout.registry.Period;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The values that a query is run with. Each is bound as a parameter, so that a user's text stays text. */
final class Arguments {
    private static final String NAME = "value";

    private final Map<Object, String> names = new HashMap<>();
    private final Map<String, Object> values = new HashMap<>();

    /** The parameter that stands for a value. */
    Expr of(Object value) {
        String name = names.computeIfAbsent(value, first -> NAME + values.size());
        values.put(name, value);
        return Sql.text(":" + name);
    }

    /** Whether a test holds such a parameter, which makes it a slice's and not the control's own. */
    static boolean isIn(Expr test) {
        return Walk.holds(
                test,
                node -> node instanceof Expr.Literal literal && literal.sql().startsWith(":" + NAME));
    }

    /** Puts a period's own parameters in the place of :start and :end. */
    Substitution during(Period period) {
        return Substitution.ofPeriod(of(period.start()), of(period.end()));
    }

    /** A SELECT from the first day of some periods to the last, if there are any. */
    Block during(List<Period> periods, Block select) {
        return periods.stream()
                .reduce(PeriodOverlap::hull)
                .map(period -> during(period).in(select))
                .orElse(select);
    }

    Map<String, Object> values() {
        return Map.copyOf(values);
    }
}
