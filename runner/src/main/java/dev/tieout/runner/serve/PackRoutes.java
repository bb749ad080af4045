package dev.tieout.runner.serve;

import dev.tieout.Control;
import dev.tieout.documents.TieOut;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Outcome;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.review.page.Facts;
import dev.tieout.review.page.Html;
import dev.tieout.runner.answer.LiveGate;
import io.javalin.http.UploadedFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The routes that tie out a pack, open one of its figures, and hand back its marked-up copies. */
record PackRoutes(LiveGate gates, Packs packs) {
    private static final String REPORT = "report.html";
    private static final String MAP = "map.starter.yaml";

    void tieOut(WebRequest request) {
        if (request.http().req().getContentLengthLong() > Packs.LARGEST_MB * 1_000_000L) {
            throw new Refusal(413, "The files are larger than " + Packs.LARGEST_MB + " MB together.");
        }
        List<UploadedFile> files = request.http().uploadedFiles("files");
        String period = Objects.toString(request.http().formParam("period"), "").strip();
        Packs.Pack pack = request.cancellable(
                work -> gates.with(gate -> packs.tieOut(gate, files, period.isEmpty() ? null : period)));
        TieOut tieOut = pack.tieOut();
        Html copies = Html.of("div.next").add(copy("The report", REPORT));
        pack.files().stream()
                .map(file -> String.valueOf(file.getFileName()))
                .filter(name -> name.matches("(?is).*\\.(xls[xm]|docx|pptx)"))
                .forEach(name -> copies.add(copy(name + ", marked up", name)));
        tieOut.starterMap().ifPresent(map -> copies.add(copy("A map of the unknown labels, to fill in", MAP)));
        Html faults = Html.of("ul.faults");
        for (int number = 0; number < tieOut.figures().size(); number++) {
            Figure figure = tieOut.figures().get(number);
            if (figure.outcome().compareTo(Outcome.UNPLACED) < 0) {
                faults.add(Html.of("li")
                        .add(Html.of("button.claim." + figure.outcome().word(), figure.claimed())
                                .with("data-claim", String.valueOf(number)))
                        .text(" " + figure.place() + ". " + figure.note()));
            }
        }
        tieOut.findings().forEach(finding -> faults.add(Html.of("li", finding.message())));
        tieOut.notes().forEach(note -> faults.add(Html.of("li.note", note)));
        Html legend = Html.of("p.legend.note");
        Stream.of(Outcome.TIES, Outcome.DIFFERS, Outcome.UNVERIFIED, Outcome.UNPLACED)
                .forEach(outcome -> legend.add(Html.of("span.claim." + outcome.word(), outcome.word())));
        request.reply(Html.of("div.tied")
                .with("data-pack", pack.id())
                .add(Html.of("h2", tieOut.summary()))
                .add(copies)
                .add(faults)
                .add(legend)
                .add(tieOut.inPlace()));
    }

    private static Html copy(String title, String name) {
        return Html.of("button", title).with("data-copy", name);
    }

    void claim(WebRequest request) {
        List<Figure> figures = packs.find(request.query("pack")).tieOut().figures();
        String number = request.query("number");
        if (!number.matches("\\d{1,9}") || Integer.parseInt(number) >= figures.size()) {
            throw new BadInputException("The pack has no such figure.");
        }
        Figure figure = figures.get(Integer.parseInt(number));
        Figure.Held held = figure.held();
        Control control = held == null ? null : held.control();
        Metric metric = control == null ? null : control.metric();
        Facts facts = new Facts();
        facts.add("Where", figure.place());
        facts.add("In context", figure.context());
        facts.add("Note", figure.note());
        if (held != null && metric != null) {
            facts.add("Read as", held.meaning());
            facts.add("The books", held.right());
            facts.add("Definition", metric.definition());
            facts.add("Control", "Owned by " + metric.owner() + ", " + held.signature() + ".");
        }
        request.reply(Html.of("div")
                .add(Html.of("h2", figure.claimed() + " ")
                        .add(Html.of(
                                "span.badge." + figure.outcome().word(),
                                figure.outcome().word())))
                .add(facts.html())
                .add(metric == null ? null : RegistryView.control(metric))
                .add(
                        held == null || metric == null
                                ? null
                                : gates.<Html>with(gate -> new FigureView(gate)
                                        .panel(Objects.requireNonNullElse(
                                                held.verdicts().get(0).binding(), held.binding())))));
    }

    void copy(WebRequest request) {
        Packs.Pack pack = packs.find(request.query("pack"));
        String name = request.query("name");
        if (name.equals(REPORT) || name.equals(MAP)) {
            String text = name.equals(REPORT)
                    ? pack.tieOut().report()
                    : pack.tieOut().starterMap().orElse("");
            request.download(name, text.getBytes(StandardCharsets.UTF_8));
            return;
        }
        byte[] copy = pack.files().stream()
                .filter(file -> String.valueOf(file.getFileName()).equals(name))
                .findFirst()
                .flatMap(pack.tieOut()::markedUp)
                .orElseThrow(() -> new BadInputException("The pack has no such file to mark up."));
        request.download(name.replaceFirst("(\\.[^.]*)$", ".tieout$1"), copy);
    }
}
