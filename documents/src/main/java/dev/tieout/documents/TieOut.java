package dev.tieout.documents;

import dev.tieout.Binding;
import dev.tieout.Gate;
import dev.tieout.Mention;
import dev.tieout.Verdict;
import dev.tieout.documents.internal.claim.DocumentClaims;
import dev.tieout.documents.internal.claim.PackPeriod;
import dev.tieout.documents.internal.claim.StarterLabels;
import dev.tieout.documents.internal.content.Block;
import dev.tieout.documents.internal.content.Cell;
import dev.tieout.documents.internal.content.Document;
import dev.tieout.documents.internal.format.Formats;
import dev.tieout.documents.internal.judge.Judge;
import dev.tieout.documents.internal.judge.NearNameTrial;
import dev.tieout.documents.internal.judge.PackReading;
import dev.tieout.documents.internal.report.InPlace;
import dev.tieout.documents.internal.report.Marks;
import dev.tieout.documents.internal.report.ReportPage;
import dev.tieout.documents.internal.words.LabelMap;
import dev.tieout.documents.internal.words.NearNames;
import dev.tieout.documents.internal.words.Printed;
import dev.tieout.documents.internal.words.Tokenizer;
import dev.tieout.documents.listed.ClaimSheet;
import dev.tieout.documents.result.Figure;
import dev.tieout.documents.result.Finding;
import dev.tieout.documents.result.Outcome;
import dev.tieout.documents.result.PackLine;
import dev.tieout.documents.sheet.DecimalMark;
import dev.tieout.documents.sheet.SheetOptions;
import dev.tieout.registry.BadInputException;
import dev.tieout.registry.Period;
import dev.tieout.review.page.Html;
import dev.tieout.text.Figures;
import dev.tieout.text.Prose;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.poi.ss.util.CellReference;
import org.jspecify.annotations.Nullable;

/**
 * Every figure of some workbooks, memos and decks, held against the controls on one snapshot. No model takes part, and
 * the files are only read.
 */
public final class TieOut {
    /** The headings of the sheet of definitions that {@code pack} writes, whose numbers are no claims. */
    public static final List<String> DEFINITIONS =
            List.of("Metric", "Definition", "Owner", "Control", "Signed by", "Signed on", "Digest");

    private static final int ROWS_ABOVE_HEADINGS = 100;

    /**
     * What the user says of the files.
     *
     * @param period such as 2026-Q2; it holds where a file gives none
     * @param map a file of labels that the registry does not know, with their meanings
     * @param decimal null to tell it from each file's figures
     */
    public record Options(
            @Nullable String period,
            @Nullable Path map,
            SheetOptions sheets,
            @Nullable DecimalMark decimal) {
        public static Options standard() {
            return new Options(null, null, SheetOptions.standard(), null);
        }

        public Options withPeriod(@Nullable String when) {
            return new Options(when, map, sheets, decimal);
        }

        public Options withMap(@Nullable Path file) {
            return new Options(period, file, sheets, decimal);
        }
    }

    private final Gate gate;
    private final Options options;
    private final LabelMap map;
    private final Map<Path, Document> documents = new LinkedHashMap<>();
    private final List<Figure> figures = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    /** The documents without their sheets of claims. */
    private final Map<Path, Document> toRead = new LinkedHashMap<>();

    private final List<String> labels = new ArrayList<>();
    private final IdentityHashMap<Figure, Printed> places = new IdentityHashMap<>();

    private TieOut(Gate gate, Options options) {
        this.gate = gate;
        this.options = options;
        this.map = options.map() == null ? LabelMap.NONE : LabelMap.read(options.map());
    }

    /**
     * Reads the files and ties them out.
     *
     * @throws BadInputException if a file cannot be read or is past a limit, or if there is no figure in any
     */
    public static TieOut of(Gate gate, List<Path> files, Options options) {
        return gate.inOneSnapshot(
                () -> new TieOut(gate, options).run(files.stream().distinct().toList()));
    }

    /** In the order of the files, and of each file's pages. */
    public List<Figure> figures() {
        return Collections.unmodifiableList(figures);
    }

    /** Totals that do not foot, and figures that are printed differently in two places. */
    public List<Finding> findings() {
        return Collections.unmodifiableList(findings);
    }

    /** What was not read, such as pictures and hidden sheets. */
    public List<String> notes() {
        return Collections.unmodifiableList(notes);
    }

    public long count(Outcome outcome) {
        return figures.stream().filter(figure -> figure.outcome() == outcome).count();
    }

    /** How much was covered, in a sentence or two. */
    public String summary() {
        long covered = count(Outcome.TIES) + count(Outcome.DIFFERS);
        List<String> rest = Stream.of(Outcome.values())
                .filter(outcome -> outcome != Outcome.TIES && count(outcome) > 0)
                .map(outcome -> String.format(
                        Locale.US,
                        "%,d %s",
                        count(outcome),
                        outcome == Outcome.DIFFERS
                                ? (count(outcome) == 1 ? "differs" : "differ")
                                : (count(outcome) == 1 ? "is " : "are ") + outcome.word()))
                .toList();
        return String.format(Locale.US, "%,d of %s tied out", count(Outcome.TIES), Prose.count(figures.size(), "claim"))
                + (rest.isEmpty()
                        ? "."
                        : ": " + Prose.list(rest, "and") + ". The controls cover " + 100 * covered / figures.size()
                                + "% of the figures.");
    }

    /** One HTML page that needs no other file. */
    public String report() {
        return ReportPage.of(summary(), figures, findings, notes);
    }

    /**
     * Each file as it was read, for a page that styles it: a {@code section.document} in which each figure is a
     * {@code button.claim} with its outcome as a class, and its index in {@link #figures} as {@code data-claim}.
     */
    public Html inPlace() {
        return InPlace.of(documents, figures, places);
    }

    /** The map that was given, with a line to fill in for each label that is still unknown. Empty if there is none. */
    public Optional<String> starterMap() {

        return labels.isEmpty() ? Optional.empty() : Optional.of(map.with(labels));
    }

    /**
     * A copy of one of the files with a colour and a comment on each figure. Empty unless it is a workbook, a document
     * or a deck. The file is read again.
     */
    public Optional<byte[]> markedUp(Path file) {
        Formats.Kind kind = Formats.kindOf(file);
        return kind.canBeMarked()
                ? Optional.of(
                        Formats.markedUp(file, kind, document -> Marks.of(file, document, figures, places, findings)))
                : Optional.empty();
    }

    private TieOut run(List<Path> files) {
        if (options.map() != null) {
            checkMap();
        }
        Period period = options.period() == null
                ? null
                : Period.parse(options.period(), gate.registry().calendar());
        Judge judge = new Judge(gate);
        PackReading reading = NearNameTrial.best(
                near -> new Tokenizer(gate, map, near),
                tokenizer -> read(files, tokenizer, period, judge),
                () -> Mention.names(gate));
        figures.addAll(reading.figures());
        for (int index = 0; index < reading.figures().size(); index++) {
            places.put(reading.figures().get(index), reading.places().get(index));
        }
        if (figures.isEmpty()) {
            throw new BadInputException("There is no figure in "
                    + Prose.list(files.stream().map(Path::toString).toList(), "or") + ". " + String.join(" ", notes));
        }
        figures.sort(Comparator.comparingInt(figure -> files.indexOf(figure.file())));
        findings.addAll(reading.findings());
        labels.addAll(reading.labels());
        return this;
    }

    private void checkMap() {
        Tokenizer plain = new Tokenizer(gate, LabelMap.NONE, NearNames.none());
        List<String> faults = new ArrayList<>();
        map.meanings().forEach((label, meaning) -> {
            String mapped = options.map() + " maps '" + label + "' to '" + meaning + "', ";
            StarterLabels.unknownWord(meaning, plain)
                    .ifPresent(word -> faults.add(mapped + "but the registry does not know '" + word + "'."));
            if (StarterLabels.namesSeveralMetrics(meaning, plain)) {
                notes.add(mapped + "which is not one metric. To check it, give it a formula in the registry.");
            }
        });
        if (!faults.isEmpty()) {
            throw new BadInputException(String.join(" ", faults));
        }
    }

    private PackReading read(List<Path> files, Tokenizer tokenizer, @Nullable Period period, Judge judge) {
        Map<Path, DocumentClaims> claims = new LinkedHashMap<>();
        files.forEach(file -> {
            Document document = toRead.computeIfAbsent(file, this::open);
            claims.put(
                    file,
                    new DocumentClaims(
                            document, "file " + claims.size(), tokenizer, gate.registry(), period, options.decimal()));
            if (claims.values().stream()
                            .mapToInt(found -> found.claims().size())
                            .sum()
                    > DocumentClaims.MOST_FIGURES) {
                throw DocumentClaims.tooMany();
            }
        });
        PackPeriod.fillIn(claims.values());
        return PackReading.of(claims, tokenizer, judge);
    }

    private Document open(Path file) {
        Formats.Kind kind = Formats.kindOf(file);

        if (kind == Formats.Kind.CSV && ClaimSheet.is(file, options.sheets())) {
            readList(file, options.sheets(), "");
            documents.put(file, new Document(List.of(), List.of()));
            return new Document(List.of(), List.of());
        }
        Document document = Formats.read(file, kind, options.sheets());
        documents.put(file, document);
        document.notes().forEach(note -> notes.add(file.getFileName() + ": " + note));
        return kind == Formats.Kind.WORKBOOK ? withoutLists(file, document) : document;
    }

    /** Ties out a workbook's sheets of claims, and returns the rest. A sheet's grid comes straight after its name. */
    private Document withoutLists(Path file, Document workbook) {
        List<Block> rest = new ArrayList<>();
        List<String> names = new ArrayList<>();
        SheetOptions given = options.sheets();
        boolean kept = true;
        for (int index = 0; index < workbook.blocks().size(); index++) {
            if (workbook.blocks().get(index) instanceof Block.Heading heading) {
                String name = heading.text().words();
                names.add(name);
                List<List<String>> top = ((Block.Grid) workbook.blocks().get(index + 1))
                        .rows().stream()
                                .limit(ROWS_ABOVE_HEADINGS)
                                .map(row -> row.stream().map(Cell::words).toList())
                                .toList();
                kept = (given.sheet() == null || name.equalsIgnoreCase(given.sheet())) && !top.contains(DEFINITIONS);
                if (kept && top.stream().anyMatch(ClaimSheet::hasHeadings)) {
                    kept = false;
                    readList(file, given.withSheet(name), name + "!");
                }
            }
            if (kept) {
                rest.add(workbook.blocks().get(index));
            }
        }
        if (given.sheet() != null && names.stream().noneMatch(name -> name.equalsIgnoreCase(given.sheet()))) {
            throw new BadInputException(
                    file + " has no sheet '" + given.sheet() + "'. Its sheets are: " + String.join(", ", names) + ".");
        }
        return new Document(rest, List.of());
    }

    private void readList(Path file, SheetOptions sheet, String prefix) {
        for (ClaimSheet.Tied tied : ClaimSheet.tieOut(gate, file, sheet, options.decimal(), notes::add)) {
            PackLine line = tied.line();
            Verdict verdict = line.verdict();
            String meaning = Stream.of(line.metric(), line.period(), line.slice())
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(", "));
            Figure.Held held = verdict == null
                    ? null
                    : new Figure.Held(
                            Objects.requireNonNullElse(verdict.binding(), Binding.of(line.metric(), verdict.period())),
                            meaning,
                            List.of(verdict),
                            line.figure(),
                            line.figure() == null ? "" : Figures.inTable(line.figure(), line.definition()),
                            null,
                            "");
            String at = prefix + CellReference.convertNumToColString(tied.column()) + line.line();
            figures.add(new Figure(file, at, line.claim(), meaning, line.outcome(), line.note(), held, line));
        }
    }
}
