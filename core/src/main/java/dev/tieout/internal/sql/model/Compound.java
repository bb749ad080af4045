package dev.tieout.internal.sql.model;

import java.util.List;

/** SELECTs joined by UNION, UNION ALL, INTERSECT or EXCEPT, with one operator between each two. */
public record Compound(List<Block> branches, List<String> operators) implements Query {
    @Override
    public List<String> names() {
        return branches.get(0).names();
    }

    public boolean keepsDuplicates() {
        return operators.stream().allMatch(operator -> operator.equals("UNION ALL"));
    }

    /** Whether a branch only takes rows away. */
    public boolean subtracts(int branch) {
        return branch > 0 && operators.get(branch - 1).startsWith("EXCEPT");
    }
}
