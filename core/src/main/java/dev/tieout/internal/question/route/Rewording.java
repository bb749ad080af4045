package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Rule;
import dev.tieout.registry.Registry;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Words that mean the same as others, which the readers know.
 *
 * <p>A group of the rule that is named as one of the {@link TermKinds} matches only terms of that kind. In a template,
 * {@code {group}} keeps a group's terms, and {@code METRIC[revenue|sales]} is the first of these names that the registry
 * has. The first template whose names are all known is taken.
 *
 * @param needed what the question must hold somewhere
 * @param barred what it must not hold
 */
record Rewording(
        Rule rule, List<String> templates, @Nullable Rule needed, List<Rule> barred, Predicate<Registry> fits) {

    /** Right before a name, a word may pick a kind of it, as in "performance marketing" and "expansion ARR". */
    static final String NO_NAME = " (?! METRIC|VALUE|FILTER|DIM)";

    static Rewording reword(String rule, String... templates) {
        return new Rewording(Rule.of(rule), List.of(templates), null, List.of(), any -> true);
    }

    static Rewording omit(String rule) {
        return reword(rule, "");
    }

    Rewording given(String other) {
        return new Rewording(rule, templates, Rule.of(other), barred, fits);
    }

    Rewording unless(String other) {
        return new Rewording(
                rule,
                templates,
                needed,
                Stream.concat(barred.stream(), Stream.of(Rule.of(other))).toList(),
                fits);
    }

    Rewording in(Predicate<Registry> registries) {
        return new Rewording(rule, templates, needed, barred, registries);
    }
}
