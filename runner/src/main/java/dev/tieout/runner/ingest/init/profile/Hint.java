package dev.tieout.runner.ingest.init.profile;

import dev.tieout.text.Words;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What the English words in a name, or in a status, suggest. Each pattern is matched against their singular forms. */
public enum Hint {
    IDENTIFIER("(?:^| )(?:id|key|code|no|nr|num|number|uuid|guid|sku|ref|sk)$|^(?:id|pk) "
            + "|(?:customer|order|invoice|product|user|account|item)(?:id|no|key)$"),
    NOT_A_THING("\\b(?:zip|postal|post|phone|currency|country|status|type|line|row|seq|sequence|date|time|period)"
            + " \\w+$"),
    AMOUNT("\\b(?:amount|amt|total|subtotal|revenue|sale|cost|fee|tax|vat|freight|shipping|discount|profit|margin"
            + "|net|gross|debit|credit|spend|spent|charge|payment|paid|refund|value|earning|income|expense|budget"
            + "|actual|cent)\\b"),
    MONEY("^(?:dr|cr|in|out|money (?:in|out)|withdrawal|deposit|forecast|plan|usd|eur|gbp)$"),
    QUANTITY("^(?:\\w+ )?(?:quantity|qty)\\b|^unit(?: sold)?$"),
    PRICE("\\bprice(?: each)?$"),
    NOT_ADDITIVE("\\b(?:price|rate|pct|percent|percentage|ratio|share|avg|average|mean|median|min|max|per|year|month"
            + "|day|week|quarter|date|time|age|lat|latitude|lon|lng|longitude|score|rating|rank|index|flag|is|has"
            + "|balance|on hand|stock|ytd|running|cumulative|limit|height|standard|type|method|status)\\b|^unit |%"),
    /** A date that says nothing of when a row's event took place. */
    NOT_AN_EVENT(
            "^(?!.*(?:month|quarter|period|week|year) end).*\\b(?:birth|birthday|birthdate|born|dob|updated?|modified|changed|loaded|synced|extracted|etl|deleted"
                    + "|end|expiry|expire|expiration|valid|last|next|until)\\b"),
    LATER_EVENT("\\b(?:due|ship|shipped|shipping|delivery|delivered|start|closed|cancell?ed|returned|required)\\b"),
    BOOKING("^(?:date|day|timestamp)$|\\b(?:posting|posted|booking|booked|transaction|accounting)\\b"),
    EVENT("\\b(?:order|invoice|payment|transaction|sale|booking|bill|entry|journal|shipment|purchase|receipt)\\b"),
    MASTER_DATA("^dim |(?:^| )(?:customer|client|user|member|product|employee|supplier|vendor|merchant|store|account"
            + "|person|people)$"),
    BUYER("\\b(?:customer|client|buyer|user|member)$"),
    CALENDAR("\\b(?:date|calendar|day|time)\\b"),
    STATUS("\\b(?:status|state)(?: code| name)?$"),
    /** A flag that is set on the rows that do not count. */
    VOID_FLAG("^(?:is |was )?(?:cancell?ed|void|voided|deleted|test)(?: flag)?$"),
    UNCOUNTED(
            "(?<!partial |partially |partly |part )\\b(?:cancel\\w*|void\\w*|return\\w*|refund\\w*|revers\\w*|fail\\w*|reject\\w*|declined|denied|deleted"
                    + "|draft|pending|abandoned|expired|error|fraud\\w*|test|chargeback|lost|quote|revert\\w*|memo|unposted"
                    + "|uncaptured|require|incomplete|blocked)\\b"),
    /** What follows a sale, and may still be pending when the sale is made. */
    LATER_STEP("\\b(?:fulfill?ment|shipping|shipment|delivery|payout)\\b"),
    REFUND("\\brefund"),
    /** A kind of row that moves one's own money, and is neither a sale nor a cost. */
    TRANSFER("\\b(?:payout|withdrawal|transfer|conversion)\\b"),
    /** A date that is set on the rows that do not count. */
    VOID_DATE("^(?:date )?(?:cancell?ed|voided|deleted)(?: (?:at|on|date|time|ts))?$"),
    CURRENCY_NUMBER("^currency(?: id| key)?$"),
    FOREIGN("\\b(?:currency|foreign|original|fx|fcy|source|presentment|facing|document)\\b"),
    HOME("\\b(?:base|home|billing|billed|settled|settlement|converted|functional|reporting|lcy)\\b"),
    /** An amount that is a part of another, and so keeps a ratio to it in any currency. */
    PART("\\b(?:fee|tax|vat|net|gross|cost|discount|commission|subtotal|price|shipping|refunded)\\b"),
    FEE("(?<!after |before |less |net of |with )\\b(?:fee|commission)\\b"),
    RATE("\\b(?:rate|fx|exchange)\\b"),
    CARD("\\b(?:card|method|tender|funding|grade|size|class)\\b"),
    ACCOUNT("\\b(?:account|acct|ledger|nominal|konto|gl|wallet|product)\\b"),
    LEVEL(
            "\\b(?:balance|bal|running|saldo|solde|mrr|arr|headcount|fte|on hand|stock|inventory|outstanding|snapshot|seat)\\b"),
    AS_OF("\\b(?:as of|as at|snapshot)\\b"),
    FLOW("\\b(?:new|churn\\w*|expansion|contraction|change|movement|revenue|sale|sold|paid|payment|debit|credit)\\b"),
    VERSION_END("\\b(?:to|until|end|through|thru|expiry|expired|expiration)\\b"),
    CURRENCY("\\b(?:currency|ccy)(?: code| iso| iso code)?$"),
    SENSITIVE("\\b(?:e ?mail|phone|mobile|ssn|social security|passport|password|secret|token|iban|card number"
            + "|bank account|tax id|national id|birth|birthday|birthdate|dob|address(?!.* (?:id|key)$)|street|(?:first|middle|last) name"
            + "|full name|surname|salary)\\b"),
    FREE_TEXT("\\b(?:description|comment|note|memo|detail|url|text)$");

    private final Pattern pattern;

    Hint(String pattern) {
        this.pattern = Pattern.compile(pattern);
    }

    public boolean fits(String name) {
        return !found(name).isEmpty();
    }

    /** The words of the name that fit. */
    List<String> found(String name) {
        return pattern.matcher(String.join(" ", Words.ofName(name).stems()))
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
