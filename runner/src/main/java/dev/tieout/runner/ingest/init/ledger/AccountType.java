package dev.tieout.runner.ingest.init.ledger;

import dev.tieout.schema.SqlText;
import dev.tieout.text.Words;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where an account stands in the statements, and the English words that charts of accounts use for it. */
enum AccountType {
    OTHER_INCOME(
            true, "(?:other|non operating|interest|financial|finance) (?:income|revenue)|interest (?:earned|received)"),
    OTHER_EXPENSE(
            false,
            "(?:other|non operating|interest|financial|finance|income tax|tax) (?:expense|cost)|taxation|income tax"),
    COST_OF_SALES(
            false, "cost of (?:sale|good|good sold|revenue|service)|cog|cos|cogs|direct (?:cost|expense)|purchase"),
    REVENUE(true, "(?:operating |trading |sale )?(?:revenue|income)|sale|turnover"),
    OPERATING_EXPENSE(
            false,
            "(?:operating |administrative |admin |general |indirect )?(?:expense|expenditure|overhead|cost)"
                    + "|opex|depreciation"),
    CASH(false, "bank|cash|bank account|cash at bank|(?:bank and cash|cash and (?:bank|cash equivalent))"),
    ASSET(false, "(?:\\w+ ){0,2}asset|(?:account |trade )?(?:receivable|debtor)(?: a r)?|inventory|stock|prepayment"),
    LIABILITY(true, "(?:\\w+ ){0,2}liability|(?:account |trade )?(?:payable|creditor)(?: a p)?|credit card|loan"),
    EQUITY(true, "(?:\\w+ ){0,2}equity|(?:share )?capital(?: and reserve)?|retained earning|reserve");

    private static final Pattern NAMES_CASH =
            Pattern.compile("\\b(?:bank|cash|checking|chequing|cheque|saving|current account|paypal|money market)\\b");
    private static final Pattern NAMES_COST = Pattern.compile(
            "\\b(?:fee|charge|expense|interest|income|discount|sale|revenue|cost|loss|gain|debt|adjustment|shrinkage|write|disposal|purchase)\\b");

    /** Whether a credit makes it grow. */
    final boolean credit;

    private final Pattern words;

    AccountType(boolean credit, String words) {
        this.credit = credit;
        this.words = Pattern.compile("(?:\\d+ )?(?:less |plus )?(?:" + words + ")(?: account)?");
    }

    boolean isProfitOrLoss() {
        return compareTo(CASH) < 0;
    }

    /** The type that a value of a column of types, or the heading of a section, stands for. */
    static Optional<AccountType> of(Object value) {
        String text = stems(value);
        return Stream.of(values())
                .filter(type -> type.words.matcher(text).matches())
                .findFirst();
    }

    /** The type of a name such as Expenses:Rent. Its second part may narrow the first, as in Expenses:COGS. */
    static Optional<AccountType> ofPath(String account) {
        String[] parts = account.split(":", -1);
        return of(parts[0])
                .map(first -> of(parts[Math.min(1, parts.length - 1)])
                        .filter(second -> (first == REVENUE || first == OPERATING_EXPENSE)
                                && second.isProfitOrLoss()
                                && second.credit == first.credit)
                        .orElse(first));
    }

    static boolean isNamedLikeCash(String account) {
        String text = stems(account);
        return NAMES_CASH.matcher(text).find()
                && !NAMES_COST.matcher(text).find()
                && !text.matches(".*\\b(?:loan|overdraft)\\b.*");
    }

    /** The type of a balance sheet account whose name leaves no doubt. */
    static Optional<AccountType> ofBalanceNamed(String account) {
        String text = stems(account);
        if (NAMES_COST.matcher(text).find() && !text.contains("payable")) {
            return Optional.empty();
        } else if (text.matches(
                ".*\\b(?:payable|creditor|loan|credit card|visa|mastercard|amex|accrual|accrued|vat|gst|liability)\\b.*")) {
            return Optional.of(LIABILITY);
        } else if (text.matches(".*\\b(?:equity|share capital|retained|drawing|owner s draw)\\b.*")) {
            return Optional.of(EQUITY);
        }
        return isNamedLikeCash(account)
                        || text.matches(
                                ".*\\b(?:receivable|debtor|prepaid|prepayment|undeposited|asset|inventory|accumulated)\\b.*")
                ? Optional.of(ASSET)
                : Optional.empty();
    }

    private static String stems(Object value) {
        return String.join(
                " ", Words.ofName(SqlText.plain(value).replace("&", " and ")).stems());
    }
}
