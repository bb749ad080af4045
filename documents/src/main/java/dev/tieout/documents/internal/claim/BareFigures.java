package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Actors;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import dev.tieout.documents.sheet.Amount;
import dev.tieout.documents.sheet.DecimalMark;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a bare number the scale and the unit of the figure that it is set beside: "SEK 232.9 million (227.0)". */
record BareFigures(DecimalMark mark) {
    /** A number that is further off than this factor has a scale of its own. */
    private static final BigDecimal FARTHEST = BigDecimal.valueOf(200);

    static boolean isBare(Printed figure) {
        return figure.words().matches("[-−]?\\d(?:[\\d.,'’\\p{Z}]*\\d)?");
    }

    List<Token> completed(List<Token> tokens) {
        List<Token> read = new ArrayList<>(tokens);
        for (int index = 0; index < read.size(); index++) {
            Printed figure = read.get(index).figure();
            Token next = index + 1 < read.size() ? read.get(index + 1) : Token.of("");
            if (figure != null && isBare(figure) && !next.isName() && !Actors.isNoun(next)) {
                int place = index;
                model(read, index)
                        .flatMap(model -> like(figure, model))
                        .ifPresent(full -> read.set(place, Token.of(full)));
            }
        }
        return read;
    }

    /** The second figure of "from 62 to 65%", or else the one before, where only words of comparison part them. */
    private static Optional<Printed> model(List<Token> tokens, int index) {
        if (index > 0
                && index + 2 < tokens.size()
                && tokens.get(index - 1).is("from")
                && tokens.get(index + 1).is("to")) {
            return Optional.ofNullable(tokens.get(index + 2).figure());
        }
        boolean compared = false;
        for (int before = index - 1; before >= 0; before--) {
            Token token = tokens.get(before);
            if (token.is(Token.FIGURE)) {
                return Optional.ofNullable(compared ? token.figure() : null);
            }
            boolean compares = token.in(WordLists.VERSUS) || token.word().matches("\\(|from");
            if (!compares
                    && !token.isTime()
                    && !token.word().matches("PLAN|[,;:)]|up|down|with|to|of|an?|the|in|for|at")) {
                break;
            }
            compared |= compares;
        }
        return Optional.empty();
    }

    private Optional<Printed> like(Printed bare, Printed model) {
        Amount number = bare.amount();
        Amount full = model.amount();
        if (number == null || full == null) {
            return Optional.empty();
        }
        int power = power(model);
        BigDecimal value = number.value().scaleByPowerOfTen(power);
        // "(1)" after "$5.6m" is a footnote.
        boolean note = bare.words().length() == 1 && model.words().matches(".*\\d[.,\\d]\\d.*");
        return note || value.abs().compareTo(full.value().abs().multiply(FARTHEST)) > 0
                ? Optional.empty()
                : Optional.of(new Printed(
                        bare.text(),
                        bare.start(),
                        bare.end(),
                        new Amount(value, full.unit(), full.abbreviated()),
                        false));
    }

    /** Any other figure with no scale may have that of its sentence, and so is not said to lack it. */
    Claim orScaled(Claim claim, List<Printed> sentence, String question) {
        Amount own = claim.figure().amount();
        if (own == null || own.abbreviated() || claim.figure().isPercent()) {
            return claim;
        }
        Stream<Candidate> scaled = sentence.stream()
                .map(this::power)
                .filter(power -> power > 0)
                .distinct()
                .flatMap(power -> claim.candidates().stream()
                        .map(one -> new Candidate(
                                        one.measure(),
                                        one.claimed().scaleByPowerOfTen(power),
                                        one.sign(),
                                        one.foreign(),
                                        List.of())
                                .asRival(question)));
        return claim.withCandidates(Option.both(claim.candidates(), scaled.toList()));
    }

    /** The power of ten from a figure's digits to its amount. */
    private int power(Printed figure) {
        Amount digits = Amount.parse(figure.words().replaceAll("^\\D+|\\D+$", ""), mark);
        return digits == null || figure.amount() == null
                ? 0
                : digits.value().scale() - figure.amount().value().scale();
    }
}
