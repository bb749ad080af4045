package dev.tieout.registry.internal;

import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Formula;
import dev.tieout.registry.Formula.Operator;
import dev.tieout.registry.yaml.Field;
import dev.tieout.registry.yaml.Mistakes;
import dev.tieout.registry.yaml.NameKeys;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the text of a formula. Whatever stands between two signs is a number or a metric's name. */
final class FormulaParser {
    private static final int LONGEST = 2000;
    private static final int MOST_NESTING = 50;
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*+\"|[-+*/()\"]|[^-+*/()\"\\s][^-+*/()\"]*+");
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d*)?|\\.\\d+");
    private static final Formula ZERO = new Formula.Constant(BigDecimal.ZERO);

    private final Deque<String> tokens = new ArrayDeque<>();
    private final List<String> metricNames;
    private int depth;

    private FormulaParser(String text, List<String> metricNames) {
        this.metricNames = metricNames;
        // A spreadsheet's leading equals sign and a word processor's signs mean the same.
        String plain = text.replaceFirst("^=", "")
                .replaceAll("[\u2212\u2013]", "-")
                .replace('\u00D7', '*')
                .replace('\u00F7', '/')
                .replaceAll("[\\s\\h]+", " ");
        TOKEN.matcher(plain).results().map(MatchResult::group).forEach(token -> tokens.add(token.strip()));
    }

    static Optional<Formula> read(Field field, List<String> metricNames) {
        try {
            return field.text().map(text -> parse(text, metricNames));
        } catch (BadInputException e) {
            field.mistake(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private static Formula parse(String text, List<String> metricNames) {
        if (text.length() > LONGEST) {
            throw new BadInputException("The formula is over " + LONGEST + " characters. Split it into metrics.");
        }
        FormulaParser parser = new FormulaParser(text, metricNames);
        Formula formula = parser.sum();
        if (!parser.tokens.isEmpty()) {
            throw parser.expected("one of + - * /");
        }
        if (formula.inputs().isEmpty()) {
            throw new BadInputException("The formula names no metric. A figure must come from the books.");
        }
        return formula;
    }

    private Formula sum() {
        return chain(this::product, Operator.PLUS, Operator.MINUS);
    }

    private Formula product() {
        return chain(this::factor, Operator.TIMES, Operator.DIVIDE);
    }

    private Formula chain(Supplier<Formula> operand, Operator one, Operator other) {
        Formula left = operand.get();
        while (one.symbol().equals(tokens.peek()) || other.symbol().equals(tokens.peek())) {
            Operator operator = one.symbol().equals(tokens.remove()) ? one : other;
            Formula right = operand.get();
            if (operator == Operator.DIVIDE
                    && right instanceof Formula.Constant number
                    && number.value().signum() == 0) {
                throw new BadInputException("The formula divides by zero.");
            }
            left = new Formula.Operation(left, operator, right);
        }
        return left;
    }

    private Formula factor() {
        if (++depth > MOST_NESTING) {
            throw new BadInputException("The formula nests over " + MOST_NESTING + " deep. Split it into metrics.");
        }
        Formula factor;
        if (take("-")) {
            factor = new Formula.Operation(ZERO, Operator.MINUS, factor());
        } else if (take("+")) {
            factor = factor();
        } else if (take("(")) {
            factor = sum();
            if (!take(")")) {
                throw expected("a closing bracket");
            }
        } else {
            factor = numberOrMetric();
        }
        depth--;
        return factor;
    }

    private Formula numberOrMetric() {
        if (tokens.isEmpty() || tokens.element().matches("[*/)\"]")) {
            throw expected("a metric or a number");
        }
        String token = tokens.remove();
        if (NUMBER.matcher(token).matches()) {
            return new Formula.Constant(new BigDecimal(token));
        }
        String typed = token.replace("\"", "");
        return metricNames.stream()
                .filter(name -> NameKeys.key(name).equals(NameKeys.key(typed)))
                .findFirst()
                .map(Formula.Input::new)
                .orElseThrow(() -> new BadInputException("Unknown metric " + Mistakes.quote(typed) + " in 'formula'. "
                        + (metricNames.isEmpty() ? "" : Mistakes.suggestion(typed, metricNames) + " ")
                        + "A formula holds metrics' names, plain numbers, + - * / and brackets."));
    }

    private boolean take(String sign) {
        return sign.equals(tokens.peek()) && tokens.remove(sign);
    }

    private BadInputException expected(String what) {
        return new BadInputException("The formula needs " + what
                + (tokens.isEmpty() ? " at its end." : " before " + Mistakes.quote(tokens.element()) + "."));
    }
}
