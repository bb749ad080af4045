package dev.tieout.internal.sql.facts;

import dev.tieout.internal.sql.model.Block;
import dev.tieout.internal.sql.model.Choice;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.internal.sql.model.Source;
import dev.tieout.internal.sql.model.Walk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What is true of each row that leaves a SELECT's FROM and WHERE.
 *
 * @param real the sources that give a row of their own, and not an outer join's NULLs
 * @param optional the joins whose ON need not hold
 */
public record JoinFacts(List<Expr> conjuncts, Set<Source> real, List<Block.Join> optional) {

    /**
     * The facts of a SELECT.
     *
     * @param assumed sources whose own rows are being followed
     * @param given conditions from further out, which can make an outer join an inner one
     */
    public static JoinFacts of(Block block, Set<Source> assumed, List<Expr> given) {
        List<Expr> conjuncts = new ArrayList<>(given);
        conjuncts.addAll(Walk.conjuncts(block.where()));
        Set<Source> real = new HashSet<>(assumed);
        conjuncts.forEach(conjunct -> real.addAll(needs(conjunct)));
        List<Block.Join> open = new ArrayList<>(block.joins());
        int known;
        do {
            known = real.size() + conjuncts.size();
            settle(block.joins(), open, real, conjuncts);
        } while (known != real.size() + conjuncts.size());
        return new JoinFacts(conjuncts, real, open);
    }

    private static void settle(List<Block.Join> joins, List<Block.Join> open, Set<Source> real, List<Expr> conjuncts) {
        boolean paddedLater = false;
        for (int index = joins.size() - 1; index >= 0; index--) {
            Block.Join join = joins.get(index);
            boolean left = joins.subList(0, index).stream().anyMatch(other -> real.contains(other.source()));
            boolean right = real.contains(join.source());
            boolean reached = !paddedLater || left || right;
            boolean holds = switch (join.kind()) {
                case INNER -> reached;
                case LEFT -> right;
                case RIGHT -> left;
                case FULL -> left && right;
            };
            if (holds || (reached && join.kind() == Block.Kind.RIGHT)) {
                real.add(join.source());
            }
            if (holds && open.remove(join)) {
                conjuncts.addAll(Walk.conjuncts(join.on()));
                Walk.conjuncts(join.on()).forEach(conjunct -> real.addAll(needs(conjunct)));
            }
            paddedLater = !reached || (!holds && join.kind() != Block.Kind.LEFT);
        }
    }

    /** The sources whose NULL padding would keep a test from being true. */
    private static Set<Source> needs(Expr test) {
        Set<Source> sources = new HashSet<>();
        if (test.is("OR")) {
            sources.addAll(needs(test.operand(0)));
            test.operands().forEach(part -> sources.retainAll(needs(part)));
        } else if (test.is("AND")) {
            test.operands().forEach(part -> sources.addAll(needs(part)));
        } else if (test.is("IS NOT")) {
            if (test.operand(1).isNull()) {
                addStrict(test.operand(0), sources);
            }
        } else {
            addStrict(test, sources);
        }
        return sources;
    }

    private static void addStrict(Expr value, Set<Source> sources) {
        if (value instanceof Expr.Column column) {
            sources.add(column.source());
        } else if (value.is("IN", "NOT IN", "NOT BETWEEN")) {
            addStrict(value.operand(0), sources);
        } else if (value instanceof Expr.Operation
                && Choice.of(value).isEmpty()
                && !value.is("coalesce", "ifnull", "concat", "IS", "IS NOT", "IS DISTINCT FROM", "IS NOT DISTINCT FROM")
                && !value.is("AND", "OR", "EXISTS", "NOT TRUE", "typeof")) {
            value.operands().forEach(operand -> addStrict(operand, sources));
        }
    }
}
