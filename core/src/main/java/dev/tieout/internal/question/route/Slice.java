package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.internal.question.terms.Unit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The breakdown, filters and ranking of a binding. */
record Slice(List<String> by, Map<String, List<String>> where, Binding.@Nullable Ranking ranking) {
    static final Slice WHOLE = new Slice(List.of(), Map.of(), null);

    Slice {
        by = List.copyOf(by);
        where = Collections.unmodifiableMap(new LinkedHashMap<>(where));
    }

    Slice filtered(Map<String, List<String>> more) {
        Map<String, List<String>> all = new LinkedHashMap<>(where);
        all.putAll(more);
        return new Slice(by, all, ranking);
    }

    List<Unit> buckets() {
        return by.stream().flatMap(name -> Unit.bucket(name).stream()).toList();
    }

    List<String> dimensions() {
        return Stream.concat(by.stream().filter(name -> Unit.bucket(name).isEmpty()), where.keySet().stream())
                .toList();
    }

    String inWords() {
        StringBuilder words = new StringBuilder();
        where.forEach((dimension, values) ->
                words.append(", ").append(dimension).append(' ').append(String.join(" or ", values)));
        if (!by.isEmpty()) {
            words.append(", by ").append(String.join(" and ", by));
        }
        if (ranking != null) {
            words.append(ranking.descending() ? ", top " : ", bottom ").append(ranking.top());
        }
        return words.toString();
    }
}
