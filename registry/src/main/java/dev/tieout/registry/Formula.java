package dev.tieout.registry;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Arithmetic on metrics. {@code toString} writes it in one standard form, which digests rely on. */
public sealed interface Formula {
    /** The metrics that it names, each once, from left to right. */
    List<String> inputs();

    /** The same arithmetic, with another formula in the place of each metric. */
    Formula replace(Function<String, Formula> replacement);

    /** A metric, by its name as the registry spells it. */
    record Input(String metric) implements Formula {
        @Override
        public List<String> inputs() {
            return List.of(metric);
        }

        @Override
        public Formula replace(Function<String, Formula> replacement) {
            return replacement.apply(metric);
        }

        @Override
        public String toString() {
            return metric.matches("[\\p{L}_][\\p{L}\\p{N}_]*") ? metric : '"' + metric + '"';
        }
    }

    /** A number. */
    record Constant(BigDecimal value) implements Formula {
        @Override
        public List<String> inputs() {
            return List.of();
        }

        @Override
        public Formula replace(Function<String, Formula> replacement) {
            return this;
        }

        @Override
        public String toString() {
            return value.stripTrailingZeros().toPlainString();
        }
    }

    /** One step of arithmetic. A leading minus is read as a subtraction from zero. */
    record Operation(Formula left, Operator operator, Formula right) implements Formula {
        @Override
        public List<String> inputs() {
            return Stream.concat(left.inputs().stream(), right.inputs().stream())
                    .distinct()
                    .toList();
        }

        @Override
        public Formula replace(Function<String, Formula> replacement) {
            return new Operation(left.replace(replacement), operator, right.replace(replacement));
        }

        @Override
        public String toString() {
            return operand(left, operator.rank) + " " + operator.symbol + " " + operand(right, operator.rank + 1);
        }

        private static String operand(Formula side, int leastRank) {
            return side instanceof Operation inner && inner.operator.rank < leastRank
                    ? "(" + side + ")"
                    : side.toString();
        }
    }

    /** The four operations. */
    enum Operator {
        PLUS("+", 1),
        MINUS("-", 1),
        TIMES("*", 2),
        DIVIDE("/", 2);

        private final String symbol;
        private final int rank;

        Operator(String symbol, int rank) {
            this.symbol = symbol;
            this.rank = rank;
        }

        /** The sign that a formula writes for it. */
        public String symbol() {
            return symbol;
        }
    }
}
