package dev.tieout.internal.question.route;

import dev.tieout.Binding;
import dev.tieout.Label;
import dev.tieout.Reading;
import dev.tieout.internal.question.time.TimeReading;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a question was read.
 *
 * @param bindings one for each metric asked for; empty where no control fits, and wherever there is a label
 * @param periods the period asked about, then the earlier one of a comparison; empty unless they are certain
 * @param timeUnread whether the question speaks of time in a way that {@code periods} does not capture
 * @param label NEEDS_CLARIFICATION or NOT_IN_DATA where no SQL should be requested
 * @param reason why the label was given; else empty
 * @param readings what a reply to NEEDS_CLARIFICATION can pick from, numbered from 1
 * @param notes sentences that the answer should carry
 * @param unread why no control fits, where none does
 * @param context what the next question may carry on from
 */
public record Route(
        List<Binding> bindings,
        List<Period> periods,
        boolean timeUnread,
        @Nullable Label label,
        String reason,
        List<Option> readings,
        List<String> notes,
        Reading.@Nullable Unread unread,
        Context context) {

    static final String UNRANKED = " with no rows that count is not ranked, and may be lower still.";

    /** One way to read a question, with a complete binding for each of its metrics. */
    public record Option(String description, List<Binding> bindings) {}

    /** Opaque outside the router. */
    public static final class Context {
        static final Context NONE = new Context(List.of(), List.of());

        final List<Candidate> asked;
        final List<Candidate> offered;
        /** Whether what was offered are examples, which only a number picks. */
        final boolean examples;

        /** Whether a follow-up was refused since, which the next one may be meant to build on. */
        final boolean interrupted;

        private Context(List<Candidate> asked, List<Candidate> offered) {
            this(asked, offered, false);
        }

        Context(List<Candidate> asked, List<Candidate> offered, boolean examples) {
            this(asked, offered, examples, false);
        }

        private Context(List<Candidate> asked, List<Candidate> offered, boolean examples, boolean interrupted) {
            this.examples = examples;
            this.interrupted = interrupted;
            this.asked = asked;
            this.offered = offered;
        }

        Context afterARefusal() {
            return new Context(asked, offered, examples, offered.isEmpty());
        }
    }

    /** A route to follow on from, for a caller that has kept only the last binding. */
    public static Route of(Binding binding) {
        String name = binding.metric() == null ? binding.statement() : binding.metric();
        TimeReading time = TimeReading.of(binding.period(), binding.versus()).listing(binding.periods());
        Slice slice =
                new Slice(binding.by(), binding.where(), binding.ranking(), binding.excluding(), binding.calculation());
        return name == null
                ? unbound(time.periods(), false)
                : bound(new Candidate(List.of(name), slice, time), List.of(binding));
    }

    static Route bound(Candidate candidate, Registry registry) {
        return bound(candidate, candidate.bindings(registry));
    }

    private static Route bound(Candidate candidate, List<Binding> bindings) {
        Context context = new Context(List.of(candidate), List.of());
        Binding.Ranking ranking = candidate.slice().ranking();
        List<String> notes = ranking == null || ranking.descending()
                ? List.of()
                : List.of("A " + candidate.slice().by().get(0) + UNRANKED);
        return new Route(bindings, candidate.time().periods(), false, null, "", List.of(), notes, null, context);
    }

    static Route unbound(List<Period> periods, boolean timeUnread) {
        return new Route(List.of(), periods, timeUnread, null, "", List.of(), List.of(), null, Context.NONE);
    }

    static Route asking(String reason, List<Candidate> asked, List<Candidate> offered, Registry registry) {
        List<Option> readings = offered.stream()
                .map(candidate -> new Option(candidate.inWords(), candidate.bindings(registry)))
                .toList();
        return offering(reason, readings, new Context(asked, offered));
    }

    static Route offering(String reason, List<Option> readings, Context context) {
        return new Route(
                List.of(), List.of(), false, Label.NEEDS_CLARIFICATION, reason, readings, List.of(), null, context);
    }

    /** Asks for the question again, and keeps what there was to carry on from. */
    static Route asking(String reason, Context context) {
        return new Route(
                List.of(), List.of(), false, Label.NEEDS_CLARIFICATION, reason, List.of(), List.of(), null, context);
    }

    static Route outside(List<TimeReading> times, Period data, List<Candidate> asked) {
        String missing = times.stream()
                .flatMap(time -> time.periods().stream().limit(1))
                .map(Period::inWords)
                .distinct()
                .collect(Collectors.joining(" or "));
        String reason = "The data covers " + data.inWords() + ", and holds nothing for " + missing + ".";
        List<Period> periods = times.size() == 1 ? times.get(0).periods() : List.of();
        Context context = new Context(asked, List.of());
        return new Route(List.of(), periods, false, Label.NOT_IN_DATA, reason, List.of(), List.of(), null, context);
    }

    Route noting(String note) {
        List<String> all = Stream.concat(notes.stream(), Stream.of(note)).toList();
        return new Route(bindings, periods, timeUnread, label, reason, readings, all, unread, context);
    }

    /** The readings that were offered, or the one that was bound. */
    List<Candidate> readingsOrBound() {
        return bindings.isEmpty() ? context.offered.subList(0, readings.size()) : context.asked;
    }

    Route because(Reading.Unread why) {
        return new Route(bindings, periods, timeUnread, label, reason, readings, notes, why, context);
    }

    Route keeping(Context earlier) {
        return new Route(bindings, periods, timeUnread, label, reason, readings, notes, unread, earlier);
    }
}
