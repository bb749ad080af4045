package dev.tieout.review.page;

import dev.tieout.Answer;
import dev.tieout.periods.PeriodName;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.ChainBreak;
import dev.tieout.transcripts.format.Recorded;
import dev.tieout.transcripts.format.TranscriptReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** Gathers transcripts, and writes them as one page. */
public final class AuditPage {
    private static final int BUILT_AT_ONCE = 10;
    private static final int MOST_BREAKS_LISTED = 20;

    private final Overview overview = new Overview();
    private final Recurring recurring = new Recurring();
    private final Filters filters = new Filters();
    private final ChartView charts = new ChartView();
    private final Instructions instructions = new Instructions();
    private final List<byte[]> questions = new ArrayList<>();
    private final List<String> sources = new ArrayList<>();
    private final List<Html> breaks = new ArrayList<>();
    private Instant earliest = Instant.MAX;
    private Instant latest = Instant.MIN;
    private final Predicate<Answer> wanted;
    private int scripted;
    private int leftOut;

    public AuditPage(Predicate<Answer> wanted) {
        this.wanted = wanted;
    }

    public void add(Path transcript) {
        String source = nameOf(transcript);
        sources.add(source);
        List<String> anchors = new ArrayList<>();
        List<Recorded> pending = new ArrayList<>();
        List<ChainBreak> broken = TranscriptReader.read(transcript, recorded -> {
            // An analysis holds its slices, unless one was edited and so must be seen.
            if (!pending.isEmpty() && (recorded.edited() || !recorded.isSliceOf(pending.get(0)))) {
                add(source, pending);
            }
            pending.add(recorded);
            anchors.add(anchor(questions.size() + 1));
        });
        if (!pending.isEmpty()) {
            add(source, pending);
        }
        for (ChainBreak found : broken) {
            Html item = Html.of("li", source + ": ");
            breaks.add(
                    found.id() == null
                            ? item.text(found.message())
                            : item.add(Html.of("a", found.message())
                                    .with("href", "#" + anchors.get(found.position() - 1))));
        }
    }

    public void writeTo(OutputStream out) throws IOException {
        String styles = Assets.questionStyles() + Assets.read("audit.css");
        String script = Assets.read("audit.js");
        write(out, PageFile.head("Tieout review", styles, script));
        write(
                out,
                Html.of("a.skip", "Skip to the questions").with("href", "#questions") + "\n<main>\n" + header() + "\n");
        write(out, overview.render(recurring.render()) + "\n<section id=\"questions\" tabindex=\"-1\">\n");
        write(
                out,
                Html.of("h2", "Every question, with its workings") + "\n" + filters.render() + "\n" + toolbar() + "\n");
        for (byte[] question : questions) {
            out.write(question);
        }
        write(
                out,
                Html.of("p.paging")
                                .add(button("more", "Show more"))
                                .add(button("all", "Show all"))
                                .add(Html.of("span.notice").with("id", "unprinted"))
                        + "\n</section>\n");
        write(out, Objects.toString(instructions.render(), "") + "\n</main>\n</body>\n</html>\n");
    }

    /** Empties the list, which holds a question and any slices of its analysis. */
    private void add(String source, List<Recorded> pending) {
        // An edited question is always shown, since the edit may be what hides it.
        if (!pending.get(0).edited() && !wanted.test(pending.get(0).answer())) {
            leftOut++;
            pending.clear();
            return;
        }
        Asked asked = new Asked(anchor(questions.size() + 1), source, pending.remove(0));
        overview.add(asked);
        scripted += asked.scripted() ? 1 : 0;
        Instant askedAt = asked.answer().askedAt();
        earliest = askedAt.isBefore(earliest) ? askedAt : earliest;
        latest = askedAt.isAfter(latest) ? askedAt : latest;
        QuestionView view = new QuestionView(asked);
        Html workings = view.workings(instructions, charts.of(asked.recorded()), pending);
        pending.clear();
        // A browser that runs scripts keeps a noscript element as one string, so thousands of them cost little. The
        // script builds each when it is opened, and with no script they are there as they stand.
        Html element = filters.tag(Html.of("details.question").with("id", asked.anchor()), asked)
                .with("data-topic", recurring.add(asked))
                .add(view.summary("No. " + (questions.size() + 1) + " · "
                        + asked.recorded().id()))
                .add(
                        questions.size() < BUILT_AT_ONCE
                                ? workings
                                : Html.of("noscript").add(workings));
        questions.add((element + "\n").getBytes(StandardCharsets.UTF_8));
    }

    private Html header() {
        String from = sources.size() > 3 ? Prose.count(sources.size(), "transcript") : String.join(", ", sources);
        Html header = Html.of("header.masthead")
                .add(Html.of("p.brand", "Tieout"))
                .add(Html.of("h1", "Review of " + Prose.count(questions.size(), "question")))
                .add(Html.of("p.note", when() + "From " + from + "."))
                .add(
                        leftOut == 0
                                ? null
                                : Html.of(
                                        "p.notice",
                                        "This page was narrowed, and leaves out " + Prose.count(leftOut, "question")
                                                + "."))
                .add(integrity());
        if (scripted > 0) {
            String which =
                    scripted == questions.size() ? "here" : "to " + Prose.number(scripted) + " of these questions";
            header.add(Html.of("p.notice")
                    .add(Html.of("b", "Scripted replies."))
                    .text(" No language model wrote the replies " + which
                            + ", so they say nothing of how a model performs."));
        }
        return header;
    }

    private String when() {
        if (questions.isEmpty()) {
            return "";
        }
        String first = PeriodName.day(LocalDate.ofInstant(earliest, ZoneOffset.UTC));
        String last = PeriodName.day(LocalDate.ofInstant(latest, ZoneOffset.UTC));
        return first.equals(last) ? "Asked on " + first + ". " : "Asked from " + first + " to " + last + ". ";
    }

    private Html integrity() {
        if (breaks.isEmpty()) {
            return Html.of("p.intact", "The hashes hold: nothing shows an edit or a removal.");
        }
        Html list = Html.of("ul");
        breaks.stream().limit(MOST_BREAKS_LISTED).forEach(list::add);
        if (breaks.size() > MOST_BREAKS_LISTED) {
            list.add(Html.of("li", "And " + Prose.number(breaks.size() - MOST_BREAKS_LISTED) + " more."));
        }
        return Html.of("div.alarm")
                .with("role", "alert")
                .add(Html.of("b", "This record was changed after it was written."))
                .text(" Its chain of hashes is broken, so the labels and figures below cannot be relied on.")
                .add(list);
    }

    private static Html toolbar() {
        return Html.of("div.toolbar")
                .add(Html.of("p").with("id", "status").with("role", "status"))
                .add(button("clear", "Clear filters"))
                .add(button("open", "Open all"))
                .add(button("close", "Close all"));
    }

    private static Html button(String id, String text) {
        return Html.of("button", text).with("type", "button").with("id", id);
    }

    private static String anchor(int number) {
        return "question-" + number;
    }

    /** The page gets passed around, so it names the file and its folder, and not the whole path. */
    private static String nameOf(Path transcript) {
        int names = transcript.getNameCount();
        return names < 2
                ? transcript.toString()
                : transcript.subpath(names - 2, names).toString();
    }

    private static void write(OutputStream out, String markup) throws IOException {
        out.write(markup.getBytes(StandardCharsets.UTF_8));
    }
}
