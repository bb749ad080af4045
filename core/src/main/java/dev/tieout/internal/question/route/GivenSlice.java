package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.registry.Registry;
import java.util.List;
import java.util.Map;

/** Checks a breakdown and filters that were given outright, for a binding that is made without the router. */
public final class GivenSlice {
    private GivenSlice() {}

    /** A binding with only the breakdown and the values, as the registry and the data spell them. */
    public static Binding of(
            List<String> by, Map<String, List<String>> where, Registry registry, Vocabulary vocabulary) {
        Slice slice = CheckedFlags.of(new Flags(null, null, by, where), registry, vocabulary)
                .slice();
        return Binding.of(null, null).withBy(slice.by()).withWhere(slice.where());
    }
}
