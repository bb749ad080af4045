package dev.tieout.internal.question.cues;

import dev.tieout.text.Words;
import java.util.regex.Pattern;

/** Something that a question asks for, and that changes what a check expects of the query. */
public enum Cue {
    /** Such as weekends, so that a filter may leave holes in the period. */
    PART_OF_PERIOD(
            "\\b(?:week(?:end|day)s?|(?:mon|tues|wednes|thurs|fri|satur|sun|holi|work)days?"
                    + "|(?:business|working|trading) days?|mornings?|afternoons?|evenings?|at night|overnight|(?:business|office|working|opening|peak|after|lunch) hours?|noon|midnight|\\d+ ?[ap]m"
                    + "|(?:first|last|second|final) (?:\\w+ )?(?:days?|weeks?|half) (?:of|in)|(?:start|end|beginning|close) of|(?:month|quarter|year) end)\\b"),
    /** Such as growth, so that a query may read days outside the period. */
    OTHER_DATES(
            "\\b(?:gr[eo]w\\w*|chang\\w+|increas\\w+|decreas\\w+|versus|vs|compar\\w+"
                    + "|previous|prior|before|since|after|until|earlier|later|ever|lifetime|all time|cumulative|to date|ytd|yoy|mom|(?:month|year|quarter|week) (?:over|on) \\w+"
                    + "|retention|retained|churn\\w*|annual|(?:the|that|whole|full) (?:year|quarter)|as of|outstanding|balance)\\b"),
    /** A date, even one from which no period can be read. */
    DATE("\\b(?:MONTH (?:\\d\\d? )?20\\d\\d"
            + "|(?:since|before|after|until|in|during) (?:\\d\\d? )?MONTH"
            + "|(?:since|before|after|until|in|during) 20\\d\\d(?= \\d\\d \\d\\d|$))\\b"),
    FROM_TODAY("\\b(?:last|this|past|previous|current|today|yesterday|ytd|to date)\\b"),
    PER_UNIT_OF_TIME("\\b(?:daily|weekly|monthly|(?:per|a) (?:day|week|month))\\b"),
    SHARE("%|\\b(?:share|percent\\w*|fraction|proportion|rate)\\b"),
    AVERAGE("\\b(?:average|mean|share|percent\\w*)\\b"),
    /** Something computed from a measure, such as a share or a figure per buyer. */
    DERIVED_FIGURE(
            "%|\\b(?:average|avg|typical\\w*|mean|median|per|daily|weekly|share|percent\\w*|ratio|rate|fraction|proportion"
                    + "|includ\\w+|plus|minus|less|net of|after|before|difference|gap|gr[eo]w\\w*|chang\\w+|thousands?|millions?|cents|annuali[sz]ed|if|would|convert\\w*)\\b"),
    WHOLE_UNITS("\\b(?:whole|full|complete|rounded (?:down|up)) (?!year|quarter|month|period)");

    private final Pattern pattern;

    Cue(String pattern) {
        this.pattern = Pattern.compile(
                pattern.replace(
                        "MONTH",
                        "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|q[1-4])"));
    }

    boolean isIn(Words words) {
        return words.holds(pattern);
    }
}
