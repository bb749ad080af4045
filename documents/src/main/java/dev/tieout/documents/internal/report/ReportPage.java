package dev.tieout.documents.internal.report;

import dev.tieout.Control;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Finding;
import dev.tieout.documents.result.Outcome;
import dev.tieout.registry.Metric;
import dev.tieout.review.page.Assets;
import dev.tieout.review.page.Html;
import dev.tieout.review.page.PageFile;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One page with every figure in its context, its control and its signer. It loads nothing and runs no script. */
public final class ReportPage {
    private static final String STYLES = """
            .ties { --tone: var(--good); --wash: var(--good-wash); }
            .differs { --tone: var(--bad); --wash: var(--bad-wash); }
            .unverified, .unreadable { --tone: var(--warn); --wash: var(--warn-wash); }
            .unplaced { --tone: var(--muted); --wash: #eceff2; }
            .counts { display: flex; flex-wrap: wrap; gap: 12px; margin: 20px 0; }
            .count { flex: 1; min-width: 130px; padding: 12px 16px; border-radius: 8px; background: var(--wash); color: var(--tone); }
            .count b { display: block; font: 600 30px/1.2 var(--serif); }
            .part { margin-top: 22px; padding: 18px 20px; overflow-x: auto; border: 1px solid var(--line); border-radius: 8px; background: var(--paper); }
            .part h2 { margin-bottom: 8px; }
            .part h3 { margin-top: 14px; font-size: 15px; }
            .part td { vertical-align: top; }
            .part li { margin: 4px 0; }
            .place { min-width: 110px; color: var(--muted); font-size: 13.5px; }
            tr.differs { color: inherit; font-weight: inherit; }
            .cause { color: var(--bad); }
            mark { padding: 0 3px; border-radius: 3px; background: var(--wash); color: var(--tone); font-weight: 600; }
            """;

    private final Map<String, Integer> controls = new LinkedHashMap<>();
    private final List<Figure.Held> held = new ArrayList<>();

    private ReportPage() {}

    public static String of(String summary, List<Figure> figures, List<Finding> findings, List<String> notes) {
        ReportPage page = new ReportPage();
        Html main = Html.of("main")
                .add(Html.of("h1", "Tie-out"))
                .add(Html.of("p", summary))
                .add(counts(figures));
        List<Figure> faults = figures.stream()
                .filter(figure -> figure.outcome().compareTo(Outcome.UNPLACED) < 0)
                .toList();
        if (!faults.isEmpty()) {
            main.add(part("Figures that do not tie").add(page.table(faults, true)));
        }
        main.add(findings(findings));
        main.add(notes.isEmpty() ? null : part("Not read").add(list(notes)));
        figures.stream()
                .collect(Collectors.groupingBy(Figure::file, LinkedHashMap::new, Collectors.toList()))
                .forEach((file, own) ->
                        main.add(part(String.valueOf(file.getFileName())).add(page.table(own, false))));
        main.add(page.controls());
        return PageFile.head("Tie-out", Assets.questionStyles() + STYLES, null) + main + "\n</body>\n</html>\n";
    }

    private static Html counts(List<Figure> figures) {
        Html counts = Html.of("div.counts");
        for (Outcome outcome :
                List.of(Outcome.TIES, Outcome.DIFFERS, Outcome.UNVERIFIED, Outcome.UNREADABLE, Outcome.UNPLACED)) {
            long count = figures.stream()
                    .filter(figure -> figure.outcome() == outcome)
                    .count();
            if (count > 0 || outcome == Outcome.TIES || outcome == Outcome.DIFFERS) {
                String word = count == 1 ? outcome.word() : outcome.word().replaceFirst("s$", "");
                counts.add(Html.of("div.count." + outcome.word())
                        .add(Html.of("b", String.format(Locale.US, "%,d", count)))
                        .text(word));
            }
        }
        return counts;
    }

    private static Html part(String title) {
        return Html.of("section.part").add(Html.of("h2", title));
    }

    /** A finding about a figure that differs mostly says the same again, so those are folded away. */
    private static @Nullable Html findings(List<Finding> findings) {
        List<String> own = new ArrayList<>();
        List<String> repeated = new ArrayList<>();
        for (Finding finding : findings) {
            boolean listed = finding.figures().stream().anyMatch(figure -> figure.outcome() == Outcome.DIFFERS);
            (listed ? repeated : own).add(finding.message());
        }
        Html part = part("Where the pack disagrees with itself").add(list(own));
        if (!repeated.isEmpty()) {
            part.add(Html.of("details")
                    .add(Html.of("summary", Prose.count(repeated.size(), "finding") + " about figures listed above"))
                    .add(list(repeated)));
        }
        return findings.isEmpty() ? null : part;
    }

    private static @Nullable Html list(List<String> items) {
        Html list = Html.of("ul");
        items.forEach(item -> list.add(Html.of("li", item)));
        return items.isEmpty() ? null : list;
    }

    private Html table(List<Figure> figures, boolean withFile) {
        Html body = Html.of("tbody");
        figures.forEach(figure -> body.add(row(figure, withFile)));
        Html headings = Html.of("tr")
                .add(Html.of("th", "Where"))
                .add(Html.of("th", "In context"))
                .add(Html.of("th.figure", "Printed"))
                .add(Html.of("th.figure", "Books"))
                .add(Html.of("th", "Outcome"))
                .add(Html.of("th", "Control"));
        return Html.of("table").add(Html.of("thead").add(headings)).add(body);
    }

    private Html row(Figure figure, boolean withFile) {
        Figure.Held own = figure.held();
        Html context = Html.of("td");
        int at = figure.context().indexOf(figure.claimed());
        if (at < 0 || figure.context().contains(" · ") || figure.line() != null) {
            context.text(figure.context());
        } else {
            context.text(figure.context().substring(0, at))
                    .add(Html.of("mark", figure.claimed()))
                    .text(figure.context().substring(at + figure.claimed().length()));
        }
        if (!figure.note().isEmpty()) {
            context.add(Html.of(figure.outcome() == Outcome.DIFFERS ? "p.note.cause" : "p.note", figure.note()));
        }
        return Html.of("tr." + figure.outcome().word())
                .add(Html.of("td.place", withFile ? figure.place() : figure.at()))
                .add(context)
                .add(Html.of("td.figure", figure.claimed()))
                .add(Html.of("td.figure", own == null ? "" : own.right()))
                .add(Html.of("td").add(Html.of("span.badge", figure.outcome().word())))
                .add(
                        own == null
                                ? Html.of("td")
                                : Html.of("td.note")
                                        .add(Html.of("a", own.meaning()).with("href", "#control-" + number(own)))
                                        .add(Html.of("p", Prose.capitalised(own.signature()))));
    }

    private int number(Figure.Held own) {
        return controls.computeIfAbsent(String.valueOf(own.binding().metric()), any -> {
            held.add(own);
            return held.size();
        });
    }

    private @Nullable Html controls() {
        Html part = part("Controls");
        for (Figure.Held own : held) {
            Control control = own.control();
            Metric metric = control == null ? null : control.metric();
            if (control != null && metric != null) {
                part.add(Html.of("h3", Prose.capitalised(Prose.name(metric.name())))
                                .with("id", "control-" + number(own)))
                        .add(Html.of("p", metric.definition()))
                        .add(Html.of(
                                "p.note",
                                "Owned by " + metric.owner() + ", " + own.signature() + ". " + control.digest()))
                        .add(Html.of(
                                "pre",
                                metric.formula() == null ? control.sql().strip() : String.valueOf(metric.formula())));
            }
        }
        return held.isEmpty() ? null : part;
    }
}
