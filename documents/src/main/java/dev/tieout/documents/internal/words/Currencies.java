package dev.tieout.documents.internal.words;

import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ways to write a currency, as patterns with no groups of their own. */
final class Currencies {
    /** Of whichever country. */
    static final String RUPEES = "₨";

    /** These are codes too, but in a report they are words. */
    private static final Set<String> WORDS = WordLists.words("ALL TOP CUP BOB PEN GEL MOP SOS");

    private static final Set<Currency> IN_USE = WordLists.COUNTRIES.stream()
            .map(Currency::getInstance)
            .filter(Objects::nonNull)
            .collect(Collectors.toSet());

    /** What is a currency wherever it stands. */
    static final String PLAIN = "(?-i:(?:US|AU|CA|NZ|HK|SG|NT|MX|[ACSR])?\\p{Sc})|(?i:USD|EUR|GBP|CHF|CAD|AUD|JPY|INR)"
            + "|(?-i:NZD|CNY|RMB|SEK|NOK|DKK|SGD|HKD|ZAR|AED|PLN|CZK|HUF|BRL|MXN|MYR)";

    /** With those that are one only beside a number or a scale, as "AMD" and "RM" are. */
    static final String ANY = PLAIN + "|(?-i:(?=[A-Z]{3})(?:"
            + IN_USE.stream()
                    .map(Currency::getCurrencyCode)
                    .filter(code -> !WORDS.contains(code))
                    .sorted()
                    .collect(Collectors.joining("|"))
            + ")|RM|Rp|KSh|Ksh|kr|zł|Kč)";

    /** "Canadian dollars", "Swedish kronor" and "euros". */
    static final String NAMED = "(?:(?:"
            + IN_USE.stream()
                    .map(currency -> currency.getDisplayName(Locale.US).toLowerCase(Locale.ROOT))
                    .sorted()
                    .filter(name ->
                            name.matches("[\\w ]+ (dollar|pound|franc|kron[ae]|yen|yuan|rand|ringgit|dirham|peso)"))
                    .map(name -> name.substring(0, name.lastIndexOf(' ')))
                    .collect(Collectors.joining("|"))
            + "|U\\.S\\.) )?(?:dollars|euros|pounds(?: sterling)?|sterling|francs|kron[oe]r|yen|yuan|rands?|ringgit|dirhams|pesos)";

    /** The letters that a country writes before its own amounts. */
    private static final Map<String, String> LOCAL = Stream.of("""
                    ZAR=R NGN=N ZMW=K PGK=K MWK=MK|K MMK=Ks|K BWP=P PHP=Php|P GTQ=Q SZL=E LSL=M HNL=L PEN=S/\\.? MYR=RM
                    IDR=Rp\\.? KES=KSh|Ksh|Shs? UGX=USh|Ush|Shs? TZS=TSh|Tsh|Shs? BDT=Tk\\.? CHF=S?Fr\\.? PLN=zł CZK=Kč
                    HUF=Ft SEK=kr\\.? NOK=kr\\.? DKK=kr\\.? ISK=kr\\.? AED=Dhs? MAD=Dhs? SAR=SR QAR=QR KWD=KD TRY=TL ILS=NIS
                    INR=Rs\\.? PKR=Rs\\.? LKR=Rs\\.? NPR=Rs\\.? MUR=Rs\\.?""".split("\\s+"))
            .collect(Collectors.toMap(entry -> entry.substring(0, 3), entry -> entry.substring(4)));

    static final String LETTERS = LOCAL.values().stream().distinct().sorted().collect(Collectors.joining("|"));

    private Currencies() {}

    /** Its code, and the letters that its own country writes. */
    static String lettersOf(Currency currency) {
        String code = currency.getCurrencyCode();
        return code + "|" + LOCAL.getOrDefault(code, code);
    }

    /** The code for a currency's name. A name that several share, such as "dollars", stays a name, in lower case. */
    static String code(String name) {
        String written = name.toLowerCase(Locale.ROOT);
        String one = singular(written.replace("u.s.", "us").replaceFirst(".*sterling", "british pound"));
        List<Currency> named =
                IN_USE.stream().filter(currency -> isCalled(currency, one)).toList();
        return named.size() == 1 ? named.get(0).getCurrencyCode() : written;
    }

    static Optional<Currency> pricedIn(String unit) {
        return unit.matches("[A-Z]{3}(?: ?/| per ).+")
                ? IN_USE.stream()
                        .filter(currency -> unit.startsWith(currency.getCurrencyCode()))
                        .findFirst()
                : Optional.empty();
    }

    private static String singular(String name) {
        return name.replace("kronor", "krona").replace("kroner", "krone").replaceFirst("s$", "");
    }

    private static boolean isCalled(Currency currency, String name) {
        return (" " + currency.getDisplayName(Locale.US).toLowerCase(Locale.ROOT)).endsWith(" " + name);
    }

    static boolean means(String written, Currency currency) {
        String code = currency.getCurrencyCode();
        if (written.matches(RUPEES + "|Rs\\.?")) {
            return currency.getDisplayName(Locale.US).endsWith("Rupee");
        }
        // The letters of "S$" and "NZ$" are the first of the code.
        boolean lettered = written.matches("[A-Z]+\\$") && code.startsWith(written.replace("$", ""));
        String symbol = lettered ? "$" : written;
        return code.equals(written.replace("RMB", "CNY"))
                || isCalled(currency, singular(written))
                || written.matches(lettersOf(currency))
                || Stream.of(Locale.getAvailableLocales())
                        .map(currency::getSymbol)
                        .anyMatch(own -> own.equalsIgnoreCase(written) || own.equals(symbol));
    }
}
