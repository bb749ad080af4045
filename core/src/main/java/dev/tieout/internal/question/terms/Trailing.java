package dev.tieout.internal.question.terms;

/**
 * So many units that end where the question says, as in "the trailing twelve months to March".
 *
 * @param fromToday the period where it says no end
 */
public record Trailing(Unit unit, int count, PeriodPhrase fromToday) {}
