package dev.tieout.internal.sql.model;

import java.util.List;
import java.util.stream.Stream;

/** A resolved query, with its views and CTEs written out where they are used. */
public sealed interface Query permits Block, Compound {
    /** The names of the result's columns; empty for one that has none. */
    List<String> names();

    /** The plain SELECTs that the result comes from. */
    List<Block> branches();

    /** The outputs of every branch. */
    default Stream<Expr> allOutputs() {
        return branches().stream().flatMap(branch -> branch.outputs().stream());
    }

    /** An output of the first branch, which names the result's columns. */
    default Expr output(int index) {
        return branches().get(0).outputs().get(index);
    }
}
