package dev.tieout.documents.internal.claim;

import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Document;
import dev.tieout.documents.internal.content.Text;
import dev.tieout.documents.internal.words.Notation;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.documents.internal.words.Units;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Metric;
import dev.tieout.registry.Period;
import dev.tieout.registry.Registry;
import dev.tieout.text.Prose;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every figure of a document with the ways to read it, in reading order. */
public final class DocumentClaims {
    public static final int MOST_FIGURES = 12_000;

    private static final int LONGEST_CAPTION = 160;
    private static final int MOST_ON_A_COVER = 6;

    /** A heading with the setting that holds under it. */
    private record Level(int level, Setting setting) {}

    private final List<Claim> claims = new ArrayList<>();
    private final List<Sum> sums = new ArrayList<>();
    private final Deque<Level> headings = new ArrayDeque<>();
    private final Tokenizer tokenizer;
    private final Candidates candidates;
    private final ProseClaims prose;
    private final Titles titles;
    private final Document document;
    private final Notation notation;
    private final String name;
    private final Set<Units> statedForAll = new HashSet<>();

    /** The periods of its cover and of its tables' titles. */
    final List<Option<Period>> titled = new ArrayList<>();

    private final Set<Text> amongEntities;
    /** Whether a title names an earlier time, such as "Prior year", so that its figures may not be for the pack's period. */
    boolean looksBack;

    private Setting top;

    /** Whether the document has said which period it is about, before its first figure. */
    private boolean dated;

    private int scopes;

    /**
     * @param name sets this document's tables apart from another's
     * @param period what holds where the document gives none
     */
    public DocumentClaims(
            Document document,
            String name,
            Tokenizer tokenizer,
            Registry registry,
            @Nullable Period period,
            @Nullable DecimalMark decimal) {
        this(document, name, tokenizer, registry, period == null ? List.of() : Option.only(period), decimal);
    }

    private DocumentClaims(
            Document document,
            String name,
            Tokenizer tokenizer,
            Registry registry,
            List<Option<Period>> period,
            @Nullable DecimalMark decimal) {
        this.document = document;
        this.tokenizer = tokenizer;
        this.candidates = new Candidates(registry);
        DecimalMark mark =
                decimal == null ? Printed.markOf(document.blocks().stream().flatMap(DocumentClaims::written)) : decimal;
        this.notation = Notation.of(mark, registry);
        this.prose = new ProseClaims(tokenizer, candidates, notation);
        this.titles = new Titles(tokenizer, prose);
        this.name = name;
        this.top = new Setting(List.of(), period, List.of());
        List<Block> blocks = document.blocks().stream()
                .map(block ->
                        block instanceof Block.Grid grid ? new Block.Grid(PlainGrid.of(grid.rows(), notation)) : block)
                .toList();
        this.amongEntities = UnknownPlaces.amongEntities(blocks, tokenizer);
        List<Legend> legends = Legend.ofEach(
                blocks,
                block -> block instanceof Block.Grid grid
                        && !TableFinder.in(grid.rows(), notation).isEmpty());
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            if (block instanceof Block.Heading heading) {
                heading(heading);
            } else if (block instanceof Block.Passage passage) {
                passage(passage);
            } else if (block instanceof Block.Grid grid) {
                grid(grid, around(beside(blocks, index - 1), beside(blocks, index + 1)), legends.get(index));
            }
        }
        titled.addAll(top.period());
    }

    /** Its figures again, with a guess at its period. */
    List<Claim> claimsFor(Function<String, List<Option<Period>>> guess) {
        String again = name + " again";
        return new DocumentClaims(
                        document, again, tokenizer, candidates.registry(), guess.apply(again), notation.mark())
                .claims;
    }

    boolean isFlow(Measure measure) {
        return candidates.metric(String.valueOf(measure.figure().metric())).kind() == Metric.Kind.FLOW;
    }

    public static BadInputException tooMany() {
        return new BadInputException("There are over " + Prose.count(MOST_FIGURES, "figure")
                + ", which is the limit for one tie-out. Tie out fewer files or sheets at a time.");
    }

    public List<Claim> claims() {
        return claims;
    }

    /** The totals that are not the sum of their parts. */
    public List<Sum> sumsThatFail() {
        return sums;
    }

    private static Stream<String> written(Block block) {
        if (block instanceof Block.Grid grid) {
            return grid.rows().stream()
                    .flatMap(List::stream)
                    .filter(cell -> !cell.stored())
                    .map(Cell::words);
        }
        return block instanceof Block.Passage passage ? Stream.of(passage.text().words()) : Stream.empty();
    }

    private static Optional<Text> beside(List<Block> blocks, int index) {
        return index >= 0 && index < blocks.size() && blocks.get(index) instanceof Block.Passage passage
                ? Optional.of(passage.text())
                : Optional.empty();
    }

    private Setting setting() {
        return headings.isEmpty() ? top : headings.getLast().setting();
    }

    private String scope() {
        return name + " " + ++scopes;
    }

    private Terms title(Text text) {
        Terms title = titles.of(text, claims.isEmpty());
        looksBack |= title.isEarlier();
        return title;
    }

    private void heading(Block.Heading heading) {
        while (!headings.isEmpty() && headings.getLast().level() >= heading.level()) {
            headings.removeLast();
        }
        // A subtitle dates the sections after it. One with figures under it may only date those.
        if (setting().period().isEmpty() && !top.period().isEmpty()) {
            Level outer = headings.removeLast();
            List<Option<Period>> period = isFrontMatter()
                    ? top.period()
                    : Option.answering(top.period(), scope(), "holds", Choice.Weight.DOUBTFUL);
            headings.add(new Level(outer.level(), new Setting(outer.setting().titles(), period, List.of())));
        }
        prose.forget();
        Text text = heading.text();
        Terms title = title(text);
        title.ofDocument = text.id() >= 0 && claims.isEmpty() && headings.isEmpty();
        UnknownPlaces.marked(title, amongEntities.contains(text));
        if (text.id() >= 0 && !prose.figuresIn(text).isEmpty()) {
            claims.addAll(prose.read(text, "", setting(), scope()));
        }
        prose.forget();
        // A subtitle that is only the document's period holds for the sections after it.
        if (claims.isEmpty() && !dated && title.isDated() && title.unknown.isEmpty() && !title.hasName()) {
            takeLine(text);
        }
        headings.add(new Level(heading.level(), setting().under(title, candidates.periods(), scope())));
        takeFrontMatter(title);
    }

    /** A cover may have numbers that are no figures, such as the company's own or that of an item on the agenda. */
    private boolean isFrontMatter() {
        return claims.size() <= MOST_ON_A_COVER
                && claims.stream()
                        .allMatch(claim -> claim.candidates().isEmpty()
                                && !claim.figure().standsAlone()
                                && claim.figure().words().matches("\\d+"));
    }

    /** The first period that a document names before any figure, as on a cover, is its own. So are its units. The day of a meeting is kept for its year. */
    private void takeFrontMatter(Terms line) {
        if (!isFrontMatter()) {
            return;
        }
        Terms front = new Terms();
        front.units = line.units;
        if (!dated) {
            front.time.addAll(line.time);
        }
        Setting under = top.under(front, candidates.periods(), scope());
        dated |= !under.period().equals(top.period());
        top = new Setting(
                under.titles().stream()
                        .filter(title -> (title.units.power() > 0 && statedForAll.contains(title.units))
                                || (under.period().isEmpty() && title.isDated()))
                        .toList(),
                under.period(),
                List.of());
    }

    private void passage(Block.Passage passage) {
        Text text = passage.text();
        prose.turn(text, setting())
                .ifPresent(to ->
                        headings.add(new Level(Integer.MAX_VALUE, setting().under(to, candidates.periods(), scope()))));
        List<Claim> found = prose.read(passage, setting(), scope());
        if ((found.isEmpty() || titles.hasNoFigures(text)) && text.words().length() < LONGEST_CAPTION) {
            takeLine(text);
        }
        claims.addAll(found);
        if (claims.size() > MOST_FIGURES) {
            throw tooMany();
        }
    }

    /** A short line with no figure, such as "Quarter ended 30 June 2026" under a title, dates what follows. */
    private void takeLine(Text text) {
        Terms line = title(text);
        if (text.words().matches("(?is).*\\b(all )?(amounts|figures)\\b.*")) {
            statedForAll.add(line.units);
            line.unknown.removeIf(word -> word.word().matches("unless|otherwise|stated|noted|indicated|specified"));
        }
        boolean dateline = text.words().matches("(?is)\\W*(date|dated|meeting|prepared|issued)\\b.*");
        boolean plain = line.unknown.isEmpty() && !line.hasName() && line.comparison == null;
        if (dateline && setting().period().isEmpty() && !headings.isEmpty()) {
            // It is not the period, but gives "the second quarter" its year.
            Terms day = new Terms();
            day.time.addAll(line.time);
            Level last = headings.removeLast();
            Setting dayKnown = new Setting(
                    Option.both(last.setting().titles(), List.of(day)),
                    List.of(),
                    last.setting().undated());
            headings.add(new Level(last.level(), dayKnown));
        } else if (!dateline && (plain || (isFrontMatter() && !dated))) {
            Terms said = new Terms();
            said.time.addAll(line.time);
            said.units = line.units;
            takeFrontMatter(said);
            Level last = headings.pollLast();
            if (last != null) {
                headings.add(new Level(last.level(), last.setting().under(said, candidates.periods(), scope())));
            }
        }
    }

    /** A short line before a table is its caption, and one after it may give its units or say "year to date". */
    private Setting around(Optional<Text> caption, Optional<Text> note) {
        Setting around = setting();
        Optional<Terms> captioned = caption.filter(
                        text -> text.words().length() < LONGEST_CAPTION && titles.hasNoFigures(text))
                .map(this::title);
        if (note.isPresent()
                && note.get().words().length() < LONGEST_CAPTION
                && prose.figuresIn(note.get()).isEmpty()
                && !note.get().words().strip().endsWith(":")) {
            Terms said = new Terms();
            if (note.get().words().matches("(?is)\\W*(note|all|amounts|figures|in|source|\\p{Sc}).*")) {
                Terms line = title(note.get());
                said.units = line.units;
                if (line.unknown.isEmpty() && !line.hasName() && !line.isDated() && line.comparison == null) {
                    said.time.addAll(line.time);
                }
            }
            around = around.under(said, candidates.periods(), scope());
        }
        if (captioned.isPresent()) {
            around = around.under(captioned.get(), candidates.periods(), scope());
        }
        return around;
    }

    private void grid(Block.Grid grid, Setting around, Legend legend) {
        List<Claim> found = new ArrayList<>();
        Set<Text> read = new HashSet<>();
        List<Table> tables = TableFinder.in(grid.rows(), notation);
        if (claims.size()
                        + tables.stream()
                                .flatMap(table -> table.rows().stream())
                                .mapToInt(row -> row.figures().size())
                                .sum()
                > MOST_FIGURES) {
            throw tooMany();
        }
        Setting first = null;
        Map<Text, Setting> settings = new HashMap<>();
        for (Table table : tables) {
            Setting setting = first == null ? around : first;
            for (Cell cell : table.titles()) {
                settings.putIfAbsent(cell.text(), setting);
                setting = setting.under(title(cell.text()), candidates.periods(), scope());
            }
            if (first == null) {
                first = forLaterTables(around, setting);
                titled.addAll(setting.unmoved().period());
            }
            TableClaims reader = new TableClaims(
                    new TableLines(table, tokenizer), candidates, setting, legend, titles.ownName, scope());
            reader.claims().forEach(claim -> found.add(UnknownPlaces.checked(claim, around)));
            sums.addAll(reader.sumsThatFail());
            table.headings().forEach(row -> row.forEach(cell -> read.add(cell.text())));
            for (Table.BodyRow row : table.rows()) {
                Setting own = setting;
                row.labels().stream().filter(titles::hasOnlyCodes).forEach(cell -> read.add(cell.text()));
                String label = row.labels().stream().map(Cell::words).collect(Collectors.joining(" "));
                row.cells().values().stream()
                        .filter(cell ->
                                !row.labels().contains(cell) && !row.figures().containsKey(cell.column()))
                        .forEach(cell -> settings.put(cell.text(), remark(own, label)));
            }
        }
        found.forEach(claim -> read.add(claim.figure().text()));
        for (Cell cell : grid.rows().stream()
                .flatMap(List::stream)
                .filter(cell -> !read.contains(cell.text()))
                .toList()) {
            prose.forget();
            if (tables.isEmpty()) {
                passage(new Block.Passage(cell.text(), ""));
            } else if (!cell.words().matches("\\d+( (?!\\p{Ll}|FTE)\\D+)?") && !titles.hasNoFigures(cell.text())) {
                found.addAll(prose.read(
                        cell.text(), "", settings.getOrDefault(cell.text(), Objects.requireNonNull(first)), scope()));
            }
        }
        found.sort(Comparator.comparingInt(claim -> claim.figure().text().id()));
        claims.addAll(found);
        prose.forget();
    }

    /** A comment beside a row is about that row. */
    private Setting remark(Setting table, String label) {
        return table.under(Terms.ofLabel(tokenizer.of(label)), candidates.periods(), scope());
    }

    /** The titles at the top of a sheet give the tables further down their period, units and entity, but not their metric. */
    private static Setting forLaterTables(Setting around, Setting first) {
        List<Terms> all = new ArrayList<>(around.titles());
        for (Terms title :
                first.titles().subList(around.titles().size(), first.titles().size())) {
            Terms kept = new Terms();
            kept.units = title.units;
            kept.expected = title.expected;
            all.add(kept);
        }
        return new Setting(
                all,
                first.period().equals(around.period())
                        ? around.period()
                        : first.unmoved().period(),
                first.undated());
    }
}
