package dev.tieout.internal.question.terms;

/** A dimension or a unit of time to group by, and whether the question has it in the plural. */
public record Grouping(String name, boolean plural) {
    /** Whether the words end as a plural does, which "business", "status" and "team's" do not. */
    public static boolean isPlural(String typed) {
        return typed.matches("(?i).*[^su'’]s") || typed.matches(".*\\p{Lu}s");
    }
}
