package dev.tieout.internal.question.route;

import dev.tieout.internal.question.terms.Match;
import dev.tieout.internal.question.terms.Parse;
import dev.tieout.internal.question.terms.Rule;
import dev.tieout.internal.question.terms.Tag;
import dev.tieout.internal.question.terms.Term;
import dev.tieout.internal.question.terms.Tokenizer;
import dev.tieout.registry.Registry;
import dev.tieout.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Applies rewordings to a question whose names are already tagged, so that a registry's own names always win. */
record Reworder(Registry registry, Lexicon lexicon) {
    private static final Pattern PIECE =
            Pattern.compile("\\{(?<group>[a-z]+)}|(?<tag>[A-Z]+)\\[(?<names>[^]]+)]|(?<word>\\S+)");

    void apply(List<Rewording> rewordings, Parse parse) {
        for (Rewording rewording : rewordings) {
            List<Match> matches = find(rewording.rule(), parse);
            if (matches.isEmpty() || !holds(rewording, parse)) {
                continue;
            }
            // From the last, so that the places of the others stay right.
            for (int index = matches.size() - 1; index >= 0; index--) {
                Match match = matches.get(index);
                rewording.templates().stream()
                        .flatMap(template -> fill(template, match).stream())
                        .findFirst()
                        .ifPresent(terms -> parse.set(match, terms));
            }
        }
    }

    private boolean holds(Rewording rewording, Parse parse) {
        Rule needed = rewording.needed();
        return rewording.fits().test(registry)
                && (needed == null || !find(needed, parse).isEmpty())
                && rewording.barred().stream()
                        .allMatch(barred -> find(barred, parse).isEmpty());
    }

    private List<Match> find(Rule rule, Parse parse) {
        return parse.find(rule).stream()
                .filter(match -> rule.groups().stream()
                        .allMatch(group -> TermKinds.areOfKind(match.terms(group), group, registry)))
                .toList();
    }

    /** The first new word stands for all that it replaces, so that a message quotes what was typed. */
    private Optional<List<Term>> fill(String template, Match match) {
        List<Term> replaced = new ArrayList<>(match.terms());
        match.groups().forEach((group, terms) -> {
            if (template.contains("{" + group + "}")) {
                terms.forEach(replaced::remove);
            }
        });
        String typed = Parse.typed(replaced);
        List<Term> terms = new ArrayList<>();
        Matcher piece = PIECE.matcher(template);
        while (piece.find()) {
            if (piece.group("group") != null) {
                terms.addAll(match.terms(piece.group("group")));
            } else if (piece.group("word") != null) {
                terms.add(Term.of(piece.group("word"), typed));
                typed = "";
            } else {
                Tag tag = Tag.valueOf(piece.group("tag"));
                Optional<Term> name = name(tag, piece.group("names"));
                // Beside "Wages - Direct", wages are not the salaries.
                if (name.isEmpty()
                        || (tag == Tag.VALUE
                                && lexicon.words()
                                        .map(Words::singular)
                                        .anyMatch(Words.singular(match.first().word())::equals))) {
                    return Optional.empty();
                }
                terms.add(name.get());
            }
        }
        return Optional.of(terms);
    }

    private Optional<Term> name(Tag tag, String names) {
        return Stream.of(names.split("\\|"))
                .map(name -> NameReader.read(Tokenizer.terms(name), registry, lexicon))
                .filter(read -> read.size() == 1 && read.is(0, tag))
                .map(read -> read.terms().get(0))
                .findFirst();
    }
}
