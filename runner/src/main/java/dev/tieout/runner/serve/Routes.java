package dev.tieout.runner.serve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.Reading;
import dev.tieout.registry.BadInputException;
import dev.tieout.review.page.Html;
import dev.tieout.runner.dashboard.Pictures;
import dev.tieout.runner.input.Case;
import dev.tieout.runner.model.Picture;
import dev.tieout.transcripts.format.BindingJson;
import dev.tieout.transcripts.format.Json;
import dev.tieout.transcripts.format.Recorded;
import dev.tieout.transcripts.format.User;
import dev.tieout.transcripts.format.VerdictJson;
import java.util.List;
import java.util.function.Function;

/** The routes that ask, check and mark, and those that read the records. */
final class Routes {
    private static final int MOST_RESTORED = 30;

    private final Backend backend;
    private final TranscriptFolder transcripts;
    private final ReviewMarks marks;
    private final Answering answering;
    private final Uploads uploads = new Uploads();
    private final Cards cards;

    Routes(Backend backend, TranscriptFolder transcripts, ReviewMarks marks) {
        this.backend = backend;
        this.transcripts = transcripts;
        this.marks = marks;
        this.cards = new Cards(transcripts, marks);
        this.answering = new Answering(backend, transcripts, cards);
    }

    void ask(WebRequest request) {
        stream(request, (json, html) -> request.send(json));
    }

    void askView(WebRequest request) {
        stream(
                request,
                (json, html) ->
                        request.send(json.retain("event").put("html", html.get().toString())));
    }

    /** A line of JSON for each event. Once one has gone out the status is sent, so a later failure is an event too. */
    private void stream(WebRequest request, Answering.Events events) {
        JsonNode body = request.body();
        Case fields = new Case(body);
        List<Picture> pictures = uploads.find(fields.filled("pictures") ? fields.texts("pictures") : List.of());
        request.http().contentType("application/x-ndjson");
        request.cancellable(work -> {
            try {
                answering.ask(fields.question(), pictures, request.caller(body), work, events);
                return true;
            } catch (RuntimeException e) {
                if (!request.http().res().isCommitted()) {
                    throw e;
                }
                return work.undisturbed(() -> request.send(Refusal.of(e).json().put("event", "error")));
            }
        });
    }

    void upload(WebRequest request) {
        String name = request.query("name");
        request.reply(uploads.add(name.isEmpty() ? "The upload" : name, () -> request.bytes(Pictures.LARGEST_FILE)));
    }

    void check(WebRequest request) {
        JsonNode body = request.body();
        Case fields = new Case(body);
        String place = fields.text("place");
        Reading recorded = place == null
                ? null
                : transcripts.read(Place.parse(place)).answer().reading();
        Function<Gate, Reading> reader =
                gate -> recorded == null ? gate.read(fields.question()) : again(gate, recorded);
        request.reply(request.<JsonNode>cancellable(
                work -> answering.check(reader, fields.sql(), request.caller(body), work)));
    }

    /** The same figure, with today's definition and signer. A question that no control fitted keeps its dates. */
    private static Reading again(Gate gate, Reading recorded) {
        Binding binding = recorded.binding();
        return binding == null ? recorded : gate.read(recorded.question(), binding);
    }

    void mark(WebRequest request) {
        JsonNode body = request.body();
        Place place = Place.parse(body.path("place").asText());
        int attempt = body.path("attempt").asInt();
        JsonNode right = body.path("right");
        String note = body.path("note").asText("");
        if (!markView(place).rejections().contains(attempt)
                || !(right.isBoolean() || (!body.hasNonNull("right") && !note.isBlank()))) {
            throw new BadInputException("A mark needs the \"attempt\" number of a rejected attempt, and \"right\" as"
                    + " true or false, or else a \"note\".");
        }
        User by = request.caller(body).user();
        request.reply(marks.add(place, attempt, right.isBoolean() ? right.asBoolean() : null, note, by));
    }

    private MarkView markView(Place place) {
        return new MarkView(marks, place, transcripts.read(place).answer());
    }

    void log(WebRequest request) {
        int page = page(request);
        TranscriptFolder.Page read = transcripts.page(page);
        ObjectNode result = Json.object().put("page", page).put("pages", transcripts.lastPage());
        read.warnings().forEach(result.putArray("warnings")::add);
        ArrayNode questions = result.putArray("questions");
        for (Recorded recorded : read.questions()) {
            Place place = new Place(page, recorded.id());
            ObjectNode question = VerdictJson.of(recorded.id(), recorded.answer())
                    .put("place", place.toString())
                    .put("link", place.link(recorded.answer()));
            question.set(
                    "asked_by",
                    recorded.askedBy() == null ? null : recorded.askedBy().json());
            for (JsonNode attempt : question.path("attempts")) {
                int number = attempt.path("number").asInt();
                List<JsonNode> judgements = marks.judgements(place, number);
                ((ObjectNode) attempt).set("mark", judgements.isEmpty() ? null : judgements.get(judgements.size() - 1));
                ((ObjectNode) attempt).putArray("marks").addAll(marks.of(place, number));
            }
            questions.add(question);
        }
        request.reply(result);
    }

    void download(WebRequest request) {
        Place place = Place.parse(request.query("place"));
        Recorded recorded = transcripts.read(place);
        String format = request.query("as");
        request.download(
                "tieout-" + place.page() + "-" + place.id() + "." + format, new AnswerFile(place, recorded).as(format));
    }

    /** With a stamp, it is the answer of a link, or none. */
    void questionView(WebRequest request) {
        Place place = Place.parse(request.query("place"));
        Recorded recorded = transcripts.read(place);
        String stamp = request.query("stamp");
        if (!stamp.isEmpty() && !stamp.equals(Place.stamp(recorded.answer()))) {
            throw new Refusal(404, "The answer of this link is not in this server's records.");
        }
        request.reply(cards.answer(place, recorded, List.of()));
    }

    void figureView(WebRequest request) {
        JsonNode body = request.body();
        request.reply(backend.gate().<Html>with(gate -> {
            FigureView figure = new FigureView(gate);
            return figure.panel(
                    body.has("binding")
                            ? BindingJson.read(body.path("binding"))
                            : figure.inRow(
                                    transcripts
                                            .read(Place.parse(body.path("place").asText()))
                                            .answer(),
                                    body.path("row").asInt()));
        }));
    }

    void breakdownView(WebRequest request) {
        JsonNode body = request.body();
        Binding binding = BindingJson.read(body.path("binding"));
        request.reply(request.<Html>cancellable(work -> answering.figures(binding, request.caller(body), work)));
    }

    void conversationView(WebRequest request) {
        Html answers = Html.of("div");
        transcripts
                .conversation(request.query("name"), MOST_RESTORED)
                .forEach((place, recorded) -> answers.add(cards.answer(place, recorded, List.of())));
        request.reply(answers);
    }

    void logView(WebRequest request) {
        request.reply(new LogView(transcripts, marks, cards)
                .from(page(request), request.query("words"), request.query("show")));
    }

    void registry(WebRequest request) {
        request.reply(backend.gate().<JsonNode>with(gate -> new RegistryView(gate).json()));
    }

    void registryView(WebRequest request) {
        request.reply(backend.gate().<Html>with(gate -> new RegistryView(gate).page()));
    }

    void tiesView(WebRequest request) {
        request.reply(request.<Html>cancellable(work -> backend.gate()
                .with(gate ->
                        new RegistryView(gate).ties(request.query("period").strip()))));
    }

    void startView(WebRequest request) {
        Html buttons = Html.of("div.next");
        List<Suggestions.Suggestion> suggestions = backend.gate().with(gate -> new Suggestions(gate).toStart());
        suggestions.forEach(suggestion -> buttons.add(suggestion.button()));
        String writer = backend.writer();
        String who = writer == null
                ? "No model is connected, so answers come straight from the controls."
                : (writer.startsWith("scripted")
                                ? "Scripted replies stand in for a model."
                                : writer + " proposes the SQL.")
                        + " The gate checks each query before you see a figure.";
        request.reply(Html.of("div")
                .add(suggestions.isEmpty() ? null : Html.of("h5", "Try"))
                .add(buttons)
                .add(Html.of("p.note", who)));
    }

    /** What the page must know first. It needs no registry. */
    void session(WebRequest request) {
        User user = request.user();
        request.reply(Json.object()
                .put("sees", backend.vision() != null)
                .<JsonNode>set("user", user == null ? null : user.json()));
    }

    private int page(WebRequest request) {
        String page = request.query("page").isEmpty() ? String.valueOf(transcripts.lastPage()) : request.query("page");
        if (!page.matches("[1-9]\\d{0,8}") || Integer.parseInt(page) > transcripts.lastPage()) {
            throw new BadInputException("The pages of the log are 1 to " + transcripts.lastPage() + ".");
        }
        return Integer.parseInt(page);
    }
}
