package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.WordLists;
import dev.tieout.text.Prose;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads what only the rows and columns of a table say: exclusions, averages, running totals, debits and credits. */
final class Labels {
    private static final Set<String> EXCLUDING = WordLists.words("excluding excl ex except without non");

    private static final Pattern EXPECTATION = Pattern.compile(
            "(?i)\\b(?:guidance|outlook|expect\\w*|project(?:ed|ions?)|estimates?|goals?|targets|(?:re)?forecasts?"
                    + "|ambitions?|scenarios?|sensitivit(?:y|ies)|assumptions|looking (?:ahead|forward)"
                    + "|(?:year|quarter|months) ahead(?! of)|(?:next|coming) (?:\\w+ months|month|quarter|half|year)"
                    + "|(?:rest|remainder) of the year)\\b");
    private static final Pattern COMPANY =
            Pattern.compile("(?i).* (inc|corp|corporation|ltd|limited|plc|llc|llp|gmbh|ag|se|sas?|bv|nv|holdings)\\.?");
    private static final String RESULTS = "(?:results?|actuals?|performance|trading|highlights|review|update|report)";
    private static final Pattern BESIDE_RESULTS =
            Pattern.compile("(?i)\\b(?:" + RESULTS + " (?:.* )?(?:and|with|[&,;/])|(?:and|&) " + RESULTS
                    + "|vs?|versus|against|(?:ahead of|above|below|behind|beats?|met|missed|exceeded|in line with|than|as) (?:\\S+ ){0,2}"
                    + EXPECTATION + ")(?!\\w)");

    private Labels() {}

    /** "Guidance" is, and neither "Results and outlook" nor "Revenue beat guidance" is. */
    static boolean isOfExpectations(List<Token> title) {
        String words = title.stream()
                .map(token -> token.isName() ? token.word() : token.typed())
                .collect(Collectors.joining(" "));
        return EXPECTATION.matcher(words).find()
                && !BESIDE_RESULTS.matcher(words).find();
    }

    /** A title may leave values out too. */
    static Terms ofTitle(List<Token> all) {
        List<Token> tokens = new ArrayList<>(all);
        List<Token> excluded = takeExcluded(tokens);
        Terms terms = Terms.ofLabel(tokens);
        terms.excluded.addAll(excluded);
        dropGroupName(terms);
        return terms;
    }

    static Terms terms(List<Token> all) {
        List<Token> tokens = new ArrayList<>(all);
        List<Token> excluded = takeExcluded(tokens);
        int monthsOfAverage = takeAverage(tokens);
        boolean cumulative = tokens.removeIf(token -> token.is("cumulative"));
        int debit = takeSide(tokens);
        Terms terms = Terms.ofLabel(tokens);
        terms.excluded.addAll(excluded);
        terms.monthsOfAverage = monthsOfAverage;
        terms.cumulative = cumulative;
        terms.debit = debit;
        dropGroupName(terms);
        return terms;
    }

    static String quoted(List<String> labels) {
        return Prose.list(labels.stream().map(label -> "'" + label + "'").toList(), "or");
    }

    /** "Acme Group" is not the company Acme Ltd. */
    private static void dropGroupName(Terms terms) {
        terms.values.removeIf(value -> terms.group
                && isCompany(value)
                && !COMPANY.matcher(value.typed()).matches());
    }

    static boolean isCompany(Token value) {
        return value.named().values().entrySet().stream()
                .allMatch(named -> named.getKey().matches("(?i).*(entity|company|subsidiary).*")
                        && named.getValue().stream().allMatch(COMPANY.asMatchPredicate()));
    }

    /** Beside other words, as in "credit notes", it is no side of the ledger. */
    private static int takeSide(List<Token> tokens) {
        Predicate<Token> debit = token -> token.word().matches("debits?|dr");
        Predicate<Token> credit = token -> token.word().matches("credits?|cr");
        int side =
                Boolean.compare(tokens.stream().anyMatch(debit), tokens.stream().anyMatch(credit));
        if (tokens.stream().anyMatch(Token::isName)) {
            return 0;
        }
        tokens.removeIf(debit.or(credit));
        return side;
    }

    /** The values after "excluding". Where it is not known which dimension one is of, the words stay unknown. */
    private static List<Token> takeExcluded(List<Token> tokens) {
        int start = IntStream.range(0, tokens.size())
                .filter(index -> tokens.get(index).in(EXCLUDING))
                .findFirst()
                .orElse(tokens.size());
        int end = Math.min(start + 1, tokens.size());
        List<Token> values = new ArrayList<>();
        for (; end < tokens.size(); end++) {
            Token token = tokens.get(end);
            if (token.isName() && token.named().values().size() == 1) {
                values.add(token);
            } else if (token.isName() && (values.isEmpty() || !tokens.get(start).is("non"))) {
                return List.of();
            } else if (!token.word().matches("the|and|costs?|[.,]")) {
                break;
            }
        }
        if (!values.isEmpty()) {
            tokens.subList(start, end).clear();
        }
        return values;
    }

    /** "Monthly average" and "average per quarter". */
    private static int takeAverage(List<Token> tokens) {
        Predicate<Token> monthly = token -> token.typed().matches("(?i)month(ly)?");
        Predicate<Token> quarterly = token -> token.typed().matches("(?i)quarter(ly)?");
        int months = tokens.stream().anyMatch(monthly) ? 1 : tokens.stream().anyMatch(quarterly) ? 3 : 0;
        if (months == 0 || !tokens.removeIf(token -> token.in(Terms.AVERAGE))) {
            return 0;
        }
        tokens.removeIf(monthly.or(quarterly));
        return months;
    }
}
