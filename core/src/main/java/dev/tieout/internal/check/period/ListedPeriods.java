package dev.tieout.internal.check.period;

import dev.tieout.Span;
import dev.tieout.internal.check.CheckInput;
import dev.tieout.internal.sql.model.Expr;
import dev.tieout.registry.Period;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.Stream;

/** Periods of one question that are not side by side, as in "issued in April and paid in May". */
final class ListedPeriods {
    private ListedPeriods() {}

    /** Whether each figure takes one of the periods, and each period that no figure takes is in some other condition. */
    static boolean haveOtherRoles(List<PeriodFit> measured, CheckInput input) {
        List<Period> left = input.periods().stream()
                .filter(period -> measured.stream().noneMatch(fit -> takes(fit, period, input)))
                .toList();
        List<Span> own = measured.stream()
                .flatMap(fit -> fit.days().allowedValues().tests().stream())
                .map(Expr::span)
                .toList();
        List<String> others = input.ownNodes().stream()
                .filter(node -> own.stream()
                        .noneMatch(span -> span.start() <= node.span().start()
                                && node.span().end() <= span.end()))
                .flatMap(node -> node instanceof Expr.Literal literal ? Stream.of(literal.sql()) : Stream.empty())
                .toList();
        return !left.isEmpty()
                && measured.stream()
                        .allMatch(fit -> input.periods().stream().anyMatch(period -> takes(fit, period, input)))
                && left.stream().allMatch(period -> others.stream().anyMatch(text -> spellsPartOf(period, text)));
    }

    private static boolean takes(PeriodFit fit, Period period, CheckInput input) {
        PeriodFit one = new PeriodFit(fit.use(), fit.days(), List.of(period));
        return one.isExact() || (Balance.isRead(fit, input) && Balance.endsAtAClose(one));
    }

    private static boolean spellsPartOf(Period period, String literal) {
        return Stream.of(period.start(), period.lastDay())
                        .anyMatch(day -> literal.contains(YearMonth.from(day).toString()))
                || literal.matches("'?" + period.start().getYear() + "-?%?'?");
    }
}
