package dev.tieout.review.page;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A list of facts, each under its heading. One with no value is left out. */
public final class Facts {
    private final Map<String, String> byHeading = new LinkedHashMap<>();

    /** A second fact under one heading goes on the next line. */
    public Facts add(String heading, @Nullable String value) {
        if (value != null && !value.isBlank()) {
            byHeading.merge(heading, value.strip(), (above, own) -> above + "\n" + own);
        }
        return this;
    }

    public Map<String, String> byHeading() {
        return byHeading;
    }

    public Html html() {
        Html list = Html.of("dl.facts");
        byHeading.forEach((heading, value) -> list.add(Html.of("dt", heading)).add(Html.of("dd", value)));
        return list;
    }
}
