package dev.tieout.internal.question.terms;

/** What a run of words has been understood as, with the type of its meaning. Rules name tags in capitals. */
public enum Tag {
    /** The name of a metric or a statement. */
    METRIC(Names.class),
    /** A dimension's name or alias. */
    DIM(Names.class),
    /** "Regional" for region. */
    ADJECTIVE(Names.class),
    /** What a dimension describes: "merchant" for a column of dim_merchant. */
    TABLE_NOUN(Names.class),
    STATUS(String.class),
    /** A dimension's value, before the words around it show that it filters. */
    VALUE(Filter.class),
    FILTER(Filter.class),
    /** Values to leave out, with the word that says so. */
    EXCLUDED(Filter.class),
    /** The "versus" between two values of one of these dimensions. */
    CONTRAST(Names.class),
    /** "Budget" or "forecast": the name of a plan. */
    PLAN(Names.class),
    /** The word that sets a figure against its plan. */
    AGAINST(Void.class),
    /** "All regions". */
    ALL(Names.class),
    /** A dimension that a breakdown or a ranking may group by. */
    GROUPING(Grouping.class),
    /** A unit of time that one may group by. */
    BUCKET(Grouping.class),
    BY(Names.class),
    RANK(Void.class),
    /** A year that a month or a quarter beside it may still belong to. */
    YEAR(PeriodPhrase.class),
    /** "YTD", which a year beside it may still belong to. */
    TO_DATE(PeriodPhrase.class),
    /** "YTD" beside the month that it ends with. */
    YEAR_UP_TO(Void.class),
    /** "The last six months", which a period beside it may still give an end. */
    TRAILING(Trailing.class),
    PERIOD(PeriodPhrase.class),
    /** "Year over year". */
    OVER(PeriodPhrase.class),
    VERSUS(Void.class),
    /** Words that are understood and add nothing, as "annual" beside a year. */
    REDUNDANT(Void.class),
    /** Words with two senses, which therefore bind nothing. */
    UNCLEAR(Void.class);

    final Class<?> meaning;

    Tag(Class<?> meaning) {
        this.meaning = meaning;
    }
}
