package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.words.Actors;
import dev.tieout.documents.internal.words.Token;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.documents.internal.words.WordLists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Headings that name a part of the business which the registry does not know. The figures under them are not the group's. */
final class UnknownPlaces {
    private static final Pattern REGION = Pattern.compile("(?:(?:north|south|east|west)(?:ern)? |latin |central )?"
            + "(?:americas?|europe|asia|africa)|asia.pacific|middle east|nordics|benelux|iberia|emea|apac|latam|dach"
            + "|anz|uk|usa?|uae|england|scotland|wales");
    private static final Set<String> COUNTRIES = WordLists.COUNTRIES.stream()
            .map(country -> country.getDisplayCountry(Locale.ENGLISH).toLowerCase(Locale.ROOT))
            .collect(Collectors.toUnmodifiableSet());
    private static final Pattern OF_THE_GROUP = Pattern.compile("(?i)\\b(?:group|consolidated)\\b");
    private static final int MOST_WORDS = 3;

    private UnknownPlaces() {}

    /** The headings that have an entity's on each side of them, at their own level. */
    static Set<Text> amongEntities(List<Block> blocks, Tokenizer tokenizer) {
        Set<Text> found = new HashSet<>();
        Map<Integer, List<Text>> sinceEntity = new HashMap<>();
        for (Block block : blocks) {
            if (block instanceof Block.Heading heading) {
                sinceEntity.keySet().removeIf(level -> level > heading.level());
                Terms title = Terms.ofLabel(tokenizer.ofLabel(heading.text().words()));
                List<Text> between = sinceEntity.get(heading.level());
                if (isPlaced(title) && title.unknown.isEmpty() && title.metrics.isEmpty()) {
                    found.addAll(between == null || between.size() > 2 ? List.of() : between);
                    sinceEntity.put(heading.level(), new ArrayList<>());
                } else if (between != null) {
                    between.add(heading.text());
                }
            }
        }
        return found;
    }

    /** The title, with a mark among its unknown words if they are all that it has and name a place. */
    static Terms marked(Terms title, boolean amongEntities) {
        String name = title.unknown.stream().map(Token::typed).collect(Collectors.joining(" "));
        String lower = name.toLowerCase(Locale.ROOT);
        boolean bare = amongEntities
                && !title.hasName()
                && !title.unknown.isEmpty()
                && title.unknown.size() <= MOST_WORDS
                && title.unknown.stream().allMatch(Actors::isNoun);
        if (!title.ofDocument
                && title.values.isEmpty()
                && !title.whole
                && (bare || COUNTRIES.contains(lower) || REGION.matcher(lower).matches())) {
            title.unknown.clear();
            title.unknown.add(Token.of(Actors.UNKNOWN_NAME, name));
        }
        return title;
    }

    static boolean isPlaced(Terms title) {
        return title.values.stream().anyMatch(value -> !value.isAccount())
                || name(title).isPresent();
    }

    /** Under such a heading, a figure is placed only if it is said to be the group's or a known part's. */
    static Claim checked(Claim claim, Setting setting) {
        Optional<String> name =
                setting.nearest(title -> title.group || isPlaced(title)).flatMap(UnknownPlaces::name);
        if (name.isEmpty()
                || claim.candidates().isEmpty()
                || OF_THE_GROUP.matcher(claim.context()).find()
                || claim.likeliest().stream()
                        .flatMap(measure -> measure.figure().where().keySet().stream())
                        .anyMatch(dimension -> !dimension.contains("account"))) {
            return claim;
        }
        return new Claim(
                claim.figure(),
                claim.context(),
                List.of(),
                claim.bound(),
                "The registry does not know '" + name.get() + "'.",
                List.of(name.get()),
                "");
    }

    private static Optional<String> name(Terms title) {
        return title.unknown.stream()
                .filter(word -> word.is(Actors.UNKNOWN_NAME))
                .map(Token::typed)
                .findFirst();
    }
}
