package dev.tieout.internal.question.cues;

/** The upper-case names that the patterns of this package use for common phrases. */
final class Placeholders {
    private static final String MONTH =
            "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
                    + "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|q[1-4]|h[12])";
    private static final String UNIT = "(?:day|week|month|quarter|year|period)s?";
    private static final String TIME =
            "(?:(?:the|this|that|last|next|previous|prior|same|each|every|end|start|of|a|first|second|third|fourth|fiscal|financial) ){0,4}"
                    + "(?:(?:\\d\\d?(?:st|nd|rd|th)? )?MONTH|UNIT|half|20\\d\\d|fy\\d*|today|yesterday|then|date)";
    /** A time, or something that happened at one: "after their first order". */
    private static final String EVENT = "(?:TIME|it|they|their|its|that|being|sign\\w+|joining|(?:the )?(?:first|due))";
    /** The word before it is not the first part of a longer name, as "holiday" is in "holiday pay". */
    private static final String ALONE =
            "(?=$| (?:in|of|on|at|as|by|to|for|from|over|between|since|during|and|or|but|than|against|versus|vs|compared"
                    + "|was|were|is|are|did|do|does|has|have|had|the|per|each|across|with|rates?|most|last|this|how|what|which|only|so|percent\\w*|%|\\d\\w*|UNIT|MONTH)(?!\\S))";

    private static final String CHANGE =
            "(?<!(?:had|with|got) an? \\w{1,20} )(?:gr[eo]w\\w*|chang(?:e[sd]?|ing)|increas\\w+|decreas\\w+|movement)ALONE";

    private Placeholders() {}

    static String expand(String pattern) {
        return pattern.replace("CHANGE", CHANGE)
                .replace("ALONE", ALONE)
                .replace("EVENT", EVENT)
                .replace("TIME", TIME)
                .replace("MONTH", MONTH)
                .replace("UNIT", UNIT);
    }
}
