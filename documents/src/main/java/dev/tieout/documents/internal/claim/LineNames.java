package dev.tieout.documents.internal.claim;

import java.util.List;
import java.util.stream.Stream;

/** Names for one line of a statement, or for nearly the same. In each set, the first that the registry has is taken. */
final class LineNames {
    /** A set on each line. Braces hold the words that may stand in one place. */
    private static final List<List<String>> ALIKE = sets("""
            interest expense|interest|interest payable{| and similar charges| and similar expenses}|bank interest|loan interest|interest paid|{|net }{finance|financial|financing} {costs|charges|expense|expenses}|net interest{| expense}|{|net }{financial|finance|interest} result|net financial items
            operating {profit|income}|results from operating activities|ebit|{profit|earnings} before interest and {tax|taxes}
            revenue|{|net }turnover|revenue from {operations|contracts with customers}|net sales
            operating margin|profit margin|ebit margin
            interest {income|receivable|received|earned}|{finance|financial} income
            depreciation{| expense| and amortisation| and amortization}|d and a|depn
            {|net }{profit|income|earnings|result} before {|income |provision for income }{tax|taxes|taxation}|{pre-tax|pretax} {profit|income|earnings}|profit on ordinary activities before taxation|profit after financial items|pbt|npbt|ebt
            income {tax|taxes}{| expense}|tax{| expense| charge| on profit}|taxes|taxation|corporation tax|provision for income taxes
            net {income|profit|earnings|result}|{|net }profit after {tax|taxation}|{|net }{profit|result} for the {period|year|financial year}|npat|pat|current year earnings|change in net assets|{|net }surplus{| for the year| for the period}|excess of revenue over expenses
            receivables|accounts receivable|{|trade }debtors|trade {|and other }receivables|a/r|accounts receivable (a/r)
            payables|accounts payable|{|trade }creditors|trade {|and other }payables|a/p|accounts payable (a/p)
            debt|gross debt|borrowings|loans|bank {loans|debt}|loans and borrowings|interest-bearing {loans|debt|liabilities}|notes payable|financial {debt|liabilities}
            inventory|inventories|stock|stocks|stock on hand
            {|tangible }fixed assets|tangible assets|property and equipment|property, plant and equipment|ppe
            {|total }equity|{shareholders'|stockholders'|members'|owners'|owner's|partners'} equity|shareholders' funds|capital and reserves|net assets
            equity ratio|equity{/| / | to }assets{| ratio}|solvency ratio
            {|net }working capital|nwc
            underbillings|costs {|and estimated earnings }in excess of billings|contract assets
            overbillings|billings in excess of costs{| and estimated earnings}|contract liabilities
            {deferred|unearned} {revenue|income}|{income|revenue} {|received }in advance
            unrestricted|without donor restrictions
            restricted|with donor restrictions
            apac|asia{-| }pacific|asia-pac
            emea|europe, {|the }middle east and africa
            latam|latin america
            noram|north america|n. america
            mena|middle east and north africa
            anz|australia and new zealand
            uk and i|uki|uk and ireland
            row|rest of {|the }world""");

    /** What a total may be called, and the section over it may not. */
    private static final List<List<String>> TOTALS = sets("""
            cash|bank{| accounts}|checking/savings
            total assets|liabilities and {|shareholders' |stockholders' |members' |owners' }equity|liabilities and net assets|equity and liabilities
            net assets|funds|charity funds""");

    private LineNames() {}

    /** The set that a name in lower case is in. Empty if there is none. */
    static List<String> like(String name, boolean total) {
        return Stream.concat(ALIKE.stream(), total ? TOTALS.stream() : Stream.empty())
                .filter(set -> set.contains(name))
                .flatMap(List::stream)
                .toList();
    }

    private static List<List<String>> sets(String lines) {
        return lines.lines()
                .map(line -> Stream.of(line.split("\\|(?![^{]*})"))
                        .flatMap(LineNames::spelledOut)
                        .toList())
                .toList();
    }

    private static Stream<String> spelledOut(String name) {
        int open = name.indexOf('{');
        int close = name.indexOf('}');
        return open < 0
                ? Stream.of(name)
                : Stream.of(name.substring(open + 1, close).split("\\|", -1))
                        .flatMap(words -> spelledOut(name.substring(0, open) + words + name.substring(close + 1)));
    }
}
