package dev.tieout.internal.check.reconcile;

import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.check.Judgement;
import dev.tieout.internal.fault.Fault;
import dev.tieout.internal.fault.FaultCode;
import dev.tieout.internal.question.cues.Cue;
import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Query;
import dev.tieout.internal.sql.model.Rewrite;
import dev.tieout.internal.sql.model.SqlWriter;
import dev.tieout.internal.sql.model.Walk;
import dev.tieout.internal.sql.syntax.Lexer;
import dev.tieout.internal.sql.syntax.SqlToken;
import dev.tieout.registry.Metric;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** With no control to reconcile against, a query must still compute the measure of the metric that is asked for. */
public final class MeasureCheck {
    private static final double CLOSE = 1e-9;
    private static final double CLOSE_ON_DATA = 1e-6;

    private enum Fit {
        SAME,
        UNKNOWN,
        DIFFERENT
    }

    private final CheckInput input;
    private final Block control;
    private final Set<String> counted;

    private MeasureCheck(CheckInput input, Block control) {
        this.input = input;
        this.control = control;
        this.counted = MeasureFormula.countedBy(control.output(0), input.catalog());
    }

    public static Judgement judge(CheckInput input, Metric metric, Query control) {
        String undecided = "No control fits the question, and whether the query computes " + metric.name()
                + " as it is defined could not be told.";
        if (!(control instanceof Block block) || block.outputs().size() != 1) {
            return Judgement.undecided(Reconciliation.NAME, undecided);
        }
        MeasureCheck check = new MeasureCheck(input, block);
        List<Expr> figures = figures(input.query());
        List<Fit> fits = figures.stream().map(check::fit).toList();
        if (fits.contains(Fit.SAME)) {
            return Judgement.pass(
                    Reconciliation.NAME,
                    "No control fits the question, but the query uses the formula of " + metric.name() + ".");
        }
        if (fits.isEmpty() || fits.contains(Fit.UNKNOWN) || check.agreesOnAllRows()) {
            return Judgement.undecided(Reconciliation.NAME, undecided);
        }
        return Judgement.fail(new Fault(
                FaultCode.RECONCILIATION_MEASURE,
                "The question asks for " + metric.name() + ", and the query computes another measure.",
                "Use its definition: " + metric.definition().strip(),
                figures.get(0).span()));
    }

    /** The result's aggregated columns. A result that only names things shows no measure. */
    private static List<Expr> figures(Query query) {
        return query.allOutputs()
                .filter(output -> Walk.holds(
                        Rewrite.expand(output),
                        node -> node instanceof Expr.Subquery
                                || (node instanceof Expr.Aggregate && !node.is("row_number", "rank", "dense_rank"))))
                .toList();
    }

    private Fit fit(Expr figure) {
        double ratio = ratio(figure, 1);
        if (Double.isNaN(ratio)) {
            return Fit.UNKNOWN;
        }
        boolean scaled = Math.abs(ratio / ratio(figure, 2) - 1) < CLOSE;
        if (scaled && Math.abs(ratio - 1) < CLOSE) {
            return counted.isEmpty() ? asATotal(Rewrite.expand(figure)) : Fit.SAME;
        }
        // Thirty days or a thousand dollars may scale a derived figure, and a share or a change is another formula.
        boolean explained = !scaled || isWhole(ratio) || isWhole(1 / ratio);
        return explained && input.cues().derivesAFigure() && (scaled || holdsTheMeasure(figure))
                ? Fit.UNKNOWN
                : Fit.DIFFERENT;
    }

    /** On made-up rows, the average or the largest of a total's amounts passes for the total. */
    private Fit asATotal(Expr figure) {
        boolean averages = Walk.holds(
                figure,
                node -> node.is("avg")
                        || (node.is("/") && Walk.aggregates(node.operand(1)).anyMatch(part -> part.is("count"))));
        if (averages && !input.cues().derivesAFigure()) {
            return Fit.DIFFERENT;
        }
        boolean ofSingleRows = Walk.aggregates(figure)
                .filter(aggregate -> aggregate.is("min", "max")
                        || (aggregate.is("avg") && input.cues().has(Cue.PER_UNIT_OF_TIME)))
                .filter(aggregate -> Walk.aggregates(Rewrite.expand(control.output(0)))
                        .noneMatch(own -> own.is(aggregate.call().operator())))
                .anyMatch(aggregate -> aggregate.arguments().stream()
                        .noneMatch(argument -> Walk.holdsAggregate(Rewrite.expand(argument))));
        return ofSingleRows ? Fit.UNKNOWN : Fit.SAME;
    }

    private boolean holdsTheMeasure(Expr figure) {
        Set<String> own = columns(control.output(0));
        return Walk.holdsSubquery(Rewrite.expand(figure))
                || !counted.isEmpty()
                || columns(figure).containsAll(own);
    }

    private static Set<String> columns(Expr expr) {
        return Walk.columns(Rewrite.expand(expr)).stream()
                .flatMap(column -> column.definition()
                        .map(inner -> columns(inner).stream())
                        .orElse(Stream.of(column.source().label() + "." + column.name())))
                .collect(Collectors.toSet());
    }

    private static boolean isWhole(double number) {
        return Math.abs(number - Math.rint(number)) < CLOSE * Math.abs(number);
    }

    private double ratio(Expr figure, long seed) {
        MeasureFormula formula = new MeasureFormula(seed, input.catalog(), counted);
        return formula.valueOf(figure) / formula.valueOf(control.output(0));
    }

    /** Other columns may hold the same amount, as a header's subtotal does its lines'. The data can show that. */
    private boolean agreesOnAllRows() {
        Block block = input.query().branches().get(0);
        while (!block.aggregates()
                && block.sources().size() == 1
                && block.sources().get(0).query() instanceof Block inner) {
            block = inner;
        }
        Block query = block;
        Optional<BigDecimal> wanted = total(control, control.output(0));
        return wanted.isPresent()
                && query.outputs().stream()
                        .filter(output -> Walk.aggregates(output).anyMatch(aggregate -> aggregate.window() == null))
                        .flatMap(output -> total(query, output).stream())
                        .anyMatch(total -> total.subtract(wanted.get()).abs().doubleValue()
                                <= CLOSE_ON_DATA * wanted.get().abs().doubleValue());
    }

    private Optional<BigDecimal> total(Block block, Expr measure) {
        List<Expr> joins = Walk.conjuncts(block.where()).stream()
                .filter(condition -> Walk.columns(condition).stream()
                                .map(Expr.Column::source)
                                .distinct()
                                .count()
                        > 1)
                .toList();
        String sql = SqlWriter.of(Block.select(List.of(measure), List.of(""), block.joins(), Rewrite.all(joins)));
        boolean needsPeriod = Lexer.read(sql).stream().anyMatch(token -> token.kind() == SqlToken.Kind.PARAMETER);
        return needsPeriod
                ? Optional.empty()
                : input.data().rows(sql).values().stream().findFirst().flatMap(row -> Tolerance.number(row.get(0)));
    }
}
