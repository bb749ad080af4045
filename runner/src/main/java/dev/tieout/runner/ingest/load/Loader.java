package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Origin;
import dev.tieout.documents.sheet.Row;
import dev.tieout.documents.sheet.Sheet;
import dev.tieout.registry.BadInputException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads a file into a table. The first rows suggest the columns' types, and all the rows are stored that way while
 * they are profiled. Only if the whole file then gives other types is it read a second time.
 */
public final class Loader {
    static final int FIRST_ROWS = 1000;

    /** Hears how far a reading of the file has come. The share is NaN where it is not known. */
    public interface Watcher {
        void reached(long rows, double share);
    }

    private record Reading(ColumnPlan plan, long rows, List<String> notes, Origin origin) {}

    private final LoadRequest request;
    private final String table;
    private final Scratch scratch;
    private final @Nullable ExistingTable appendedTo;
    private final Watcher watcher;
    private final FileLayout layout;
    private List<Row> openings = List.of();

    private Loader(
            LoadRequest request, String table, Scratch scratch, @Nullable ExistingTable appendedTo, Watcher watcher) {
        this.request = request;
        this.table = table;
        this.scratch = scratch;
        this.appendedTo = appendedTo;
        this.watcher = watcher;
        this.layout = FileLayout.of(request, appendedTo);
    }

    public static Loaded load(LoadRequest request, Watcher watcher) {
        String table = SqlNames.table(request);
        Destination destination = new Destination(
                request.database(), table, request.ifExists(), request.choices().overlap());
        try (Scratch scratch = new Scratch(request.database())) {
            ExistingTable appendedTo = destination.inspect();
            Loader loader = new Loader(request, table, scratch, appendedTo, watcher);
            Reading reading = loader.stage();
            loader.stageSideTables(reading.plan());
            List<StoredColumn> columns = reading.plan().stored();
            List<String> notes = new ArrayList<>(reading.notes());
            notes.addAll(loader.layout.notes());
            notes.addAll(reading.plan().notes());
            if (appendedTo != null) {
                notes.addAll(appendedTo.compare(columns));
            }
            Loaded.Action action =
                    scratch.uninterrupted(() -> destination.receive(scratch.file(), columns, reading.origin(), notes));
            return new Loaded(table, action, reading.rows() - destination.skipped(), columns, List.copyOf(notes));
        }
    }

    private Reading stage() {
        ColumnPlan suggested;
        Reading whole;
        try (TableWriter writer = new TableWriter(scratch.file(), request.database(), table)) {
            suggested = read(FIRST_ROWS, null, block -> {}).plan();
            whole = isUsable(suggested) ? store(writer, suggested) : read(Long.MAX_VALUE, null, block -> {});
        }
        check(whole);
        if (isUsable(suggested) && whole.plan().storesLike(suggested)) {
            return whole;
        }
        scratch.remove();
        try (TableWriter writer = new TableWriter(scratch.file(), request.database(), table)) {
            Reading again = store(writer, whole.plan());
            if (!again.equals(whole)) {
                throw changed(request);
            }
            return again;
        }
    }

    private void stageSideTables(ColumnPlan plan) {
        if (!openings.isEmpty() || !layout.groups().isEmpty()) {
            try (Connection connection = SqliteFile.open(scratch.file())) {
                SqliteFile.skipJournal(connection);
                OpeningBalances.stage(connection, table, plan, openings, request.choices());
                if (!layout.groups().isEmpty()) {
                    GroupTable.stage(connection, table, layout.groups());
                }
            } catch (SQLException failure) {
                throw SqliteFile.explain(request.database(), failure);
            }
        }
    }

    static BadInputException changed(LoadRequest request) {
        return new BadInputException(request.file() + " changed while it was read. Load it again when it is complete.");
    }

    private static boolean isUsable(ColumnPlan plan) {
        return plan.doubts().isEmpty() && !plan.stored().isEmpty();
    }

    private void check(Reading whole) {
        if (!whole.plan().doubts().isEmpty()) {
            throw new BadInputException(String.join("\n", whole.plan().doubts()));
        }
        // A failed export must not replace a table with nothing.
        if ((whole.rows() == 0 && appendedTo == null) || whole.plan().stored().isEmpty()) {
            throw new BadInputException(whole.origin().name() + " has no rows below its column names."
                    + " Export it again, or give --header-line 0 if its one row is data.");
        }
    }

    private Reading store(TableWriter writer, ColumnPlan plan) {
        TableWriter.Batches batches = writer.create(plan, appendedTo != null);
        Reading reading = read(Long.MAX_VALUE, plan, batches);
        batches.finish();
        return reading;
    }

    private Reading read(long mostRows, @Nullable ColumnPlan storedAs, Scan.Sink sink) {
        try (Sheet sheet = Sheet.open(request.file(), request.sheet())) {
            Scan scan = new Scan(sheet, layout, request, appendedTo);
            if (storedAs != null) {
                scan.storeAs(storedAs);
            }
            scan.read(mostRows, sink, watcher);
            openings = scan.openings();
            return new Reading(scan.plan(), scan.rows(), scan.notes(), sheet.origin());
        }
    }
}
