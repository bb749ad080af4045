package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Basis;
import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.PeriodPhrase;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.periods.PeriodOverlap;
import java.util.List;
import java.util.Optional;

/** Picks among the readings that were offered: by number, by period, or by words of their descriptions. */
final class Reply {
    private static final Rule EMPTY = Rule.of("the|please|pls|i|mean|meant|want|use|take|pick|choose|option|reading"
            + "|number|no (?= COUNT)|#|thanks|,|(?<=fiscal|calendar) (year|quarter|half)|as");
    private static final Rule TRAILING_ONE = Rule.of("(?! ^) one $");
    private static final Rule POSITION = Rule.of("^ ((number: COUNT|ORDINAL)|(former: former)|(last: last|latter)"
            + "|(yes: yes|yep|yeah|y|ok|okay|sure|correct|right|that)) $");

    private Reply() {}

    /** Empty if the text is no such reply. */
    static Optional<Route> route(String text, Request request, Route.Context context, Decider decider) {
        List<Candidate> offered = context.offered;
        if (offered.isEmpty()) {
            return Optional.empty();
        }
        Parse parse = new Parse(Tokenizer.terms(text));
        parse.drop(EMPTY);
        parse.drop(TRAILING_ONE);
        Optional<Match> position = parse.find(POSITION).stream().findFirst();
        if (position.isPresent()) {
            int number = number(position.get(), offered.size());
            return number >= 1 && number <= offered.size()
                    ? chosen(List.of(offered.get(number - 1)), decider)
                    : Optional.of(decider.askingAgain("Pick a reading from 1 to " + offered.size() + ".", context));
        }
        if (context.examples || !request.metrics().isEmpty() || parse.terms().isEmpty()) {
            return Optional.empty();
        }
        List<Candidate> picked = request.timing().isEmpty() ? byWords(parse, offered) : byPeriod(request, context);
        return picked.size() == offered.size() ? Optional.empty() : chosen(picked, decider);
    }

    private static Optional<Route> chosen(List<Candidate> candidates, Decider decider) {
        List<Candidate> confirmed = candidates.stream()
                .map(candidate -> candidate.with(candidate.time().doubting("")))
                .toList();
        return decider.decide(confirmed, "", candidate -> true);
    }

    private static int number(Match match, int offered) {
        if (match.has("number")) {
            return match.number("number");
        }
        if (match.has("yes")) {
            return offered == 1 ? 1 : 0;
        }
        return match.has("former") ? 1 : offered;
    }

    private static List<Candidate> byWords(Parse reply, List<Candidate> offered) {
        List<String> words = reply.terms().stream().map(Term::word).toList();
        return offered.stream()
                .filter(candidate -> Tokenizer.words(candidate.inWords()).containsAll(words))
                .toList();
    }

    /** "2024" picks November 2024. Where the question had no period, it is the period itself. */
    private static List<Candidate> byPeriod(Request request, Route.Context context) {
        PeriodPhrase phrase = request.timing().first();
        boolean onlyAPeriod = request.isUnderstood()
                && !request.namesASlice()
                && request.timing().second() == null;
        if (phrase == null
                || !onlyAPeriod
                || context.asked.stream().anyMatch(candidate -> candidate.time().period() == null)) {
            return List.of();
        }
        return context.offered.stream()
                .filter(candidate -> candidate.time().periods().stream()
                        .limit(1)
                        .anyMatch(period -> phrase.around(period, Basis.CALENDAR).stream()
                                .anyMatch(named -> PeriodOverlap.within(period, named))))
                .toList();
    }
}
