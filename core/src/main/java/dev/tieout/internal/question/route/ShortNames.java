package dev.tieout.internal.question.route;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Names an account or a company by leaving out what only says its kind. "Rent" is not "Rent and Rates". */
final class ShortNames {
    private static final Pattern CODE = Pattern.compile("^\\d{3,}[\\d.-]*[\\s·:–-]+(?=\\p{L})|\\s*\\(\\d{3,}\\)$");
    private static final Pattern QUALIFIED = Pattern.compile("([^,–-]+?)(?: [–-]|,) ([^,–-]+)");
    /** Tax fees are no tax, but legal fees are all that is spent on legal. */
    private static final Pattern KIND =
            Pattern.compile("(?i)( (expenses?|costs?)|(?<=legal|audit|accounting|consulting) fees)$");
    /** Without the word after them, these mean something else or nothing. */
    private static final Pattern INCOMPLETE = Pattern.compile(
            "(?i).*(\\band|&|\\bof|\\bother|\\bgeneral|\\btotal|\\bnet|\\bgross|operating|direct|fixed|variable|sales|bank|card|prepaid|accrued|deferred)");

    private static final Pattern LEGAL_FORM =
            Pattern.compile("(?i),? (inc|llc|llp|ltd|limited|plc|gmbh|corp|pty ltd)\\.?$");

    private ShortNames() {}

    static Stream<String> withoutLegalForm(String name) {
        return Stream.of(LEGAL_FORM.matcher(name).replaceFirst(""));
    }

    /** Without its code, as "Direct wages" for "Wages - Direct", and as "Rent" for "Rent Expense". */
    static Stream<String> ofAnAccount(String name) {
        if (name.contains(":")) {
            return Stream.empty();
        }
        String plain = CODE.matcher(name).replaceFirst("");
        String subject = KIND.matcher(plain).replaceFirst("");
        return Stream.of(
                plain,
                QUALIFIED.matcher(plain).replaceFirst("$2 $1"),
                INCOMPLETE.matcher(subject).matches() ? plain : subject);
    }
}
