package dev.tieout.runner.ingest.load;

import dev.tieout.documents.sheet.Row;
import dev.tieout.schema.SqlText;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Inserts rows into a scratch database on a thread of its own, so that reading and writing overlap. */
final class TableWriter implements AutoCloseable {
    /** The space keeps it apart from any name that a heading gives. */
    static final String LINE_COLUMN = SqlText.name("tieout line");

    private static final int VALUES_PER_INSERT = 2000;
    private static final int MOST_BATCH_WEIGHT = 1 << 20;
    private static final int MOST_WAITING_WEIGHT = 16 << 20;

    private interface Step {
        void run() throws SQLException;
    }

    private final Path database;
    private final String table;
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private final Semaphore room = new Semaphore(MOST_WAITING_WEIGHT);
    private volatile @Nullable Throwable failure;

    // Only the writing thread uses these two.
    private @Nullable Connection connection;
    private @Nullable PreparedStatement fullInsert;

    /** Returns at once: loading the driver takes about as long as reading a file's first rows. */
    TableWriter(Path scratch, Path database, String table) {
        this.database = database;
        this.table = SqlText.name(table);
        thread.execute(() -> attempt(() -> {
            connection = SqliteFile.open(scratch);
            // The file is thrown away unless it is finished, and is then forced to disk as a whole.
            SqliteFile.skipJournal(connection);
            execute("BEGIN");
        }));
    }

    /** Creates the table, and gives what takes its rows. */
    Batches create(ColumnPlan plan, boolean withLines) {
        String definition = definition(plan.stored()) + (withLines ? ", " + LINE_COLUMN : "");
        thread.execute(() -> attempt(() -> execute("CREATE TABLE " + table + " (" + definition + ")")));
        return new Batches(plan, withLines);
    }

    static String definition(List<StoredColumn> columns) {
        return columns.stream()
                .map(column ->
                        (SqlText.name(column.name()) + " " + column.type().declared()).strip())
                .collect(Collectors.joining(", "));
    }

    /** Gathers rows, because one statement with many of them costs far less than many statements. */
    final class Batches implements Scan.Sink {
        private final int[] stored;
        private final boolean withLines;
        private final int width;
        private final int capacity;
        private @Nullable Object[] batch;
        private int size;
        private int weight;

        private Batches(ColumnPlan plan, boolean withLines) {
            StoredColumn[] columns = plan.columns().toArray(StoredColumn[]::new);
            this.stored = IntStream.range(0, columns.length)
                    .filter(index -> columns[index].isStored())
                    .toArray();
            this.withLines = withLines;
            this.width = stored.length + (withLines ? 1 : 0);
            this.capacity = width * Math.max(1, VALUES_PER_INSERT / width);
            this.batch = new Object[capacity];
        }

        @Override
        public void add(List<Scan.ReadRow> block) {
            for (Scan.ReadRow read : block) {
                add(read.row, read.entries);
            }
        }

        private void add(Row row, Entry[] values) {
            for (int index : stored) {
                batch[size++] = values[index].stored;
            }
            if (withLines) {
                batch[size++] = row.line();
            }
            weight += row.weight();
            if (size == capacity || weight > MOST_BATCH_WEIGHT) {
                send();
            }
        }

        /** Returns when every row is in the scratch file. */
        void finish() {
            if (size > 0) {
                send();
            }
            await(() -> attempt(() -> execute("COMMIT")));
            throwAnyFailure();
        }

        private void send() {
            throwAnyFailure();
            @Nullable Object[] values = batch;
            int count = size;
            int held = Math.min(weight, MOST_WAITING_WEIGHT);
            room.acquireUninterruptibly(held);
            thread.execute(() -> {
                attempt(() -> insert(values, count, width));
                room.release(held);
            });
            batch = new Object[capacity];
            size = 0;
            weight = 0;
        }
    }

    private void insert(@Nullable Object[] values, int count, int width) throws SQLException {
        if (count < values.length) {
            try (PreparedStatement partial = prepare(count, width)) {
                run(partial, values, count);
            }
            return;
        }
        if (fullInsert == null) {
            fullInsert = prepare(count, width);
        }
        run(fullInsert, values, count);
    }

    private PreparedStatement prepare(int count, int width) throws SQLException {
        String row = "(?" + ",?".repeat(width - 1) + ")";
        return Objects.requireNonNull(connection)
                .prepareStatement("INSERT INTO " + table + " VALUES " + row + ("," + row).repeat(count / width - 1));
    }

    private static void run(PreparedStatement insert, @Nullable Object[] values, int count) throws SQLException {
        for (int index = 0; index < count; index++) {
            insert.setObject(index + 1, values[index]);
        }
        insert.executeUpdate();
    }

    private void execute(String sql) throws SQLException {
        SqliteFile.execute(Objects.requireNonNull(connection), sql);
    }

    /** After one step has failed, no other runs. */
    private void attempt(Step step) {
        try {
            if (failure == null) {
                step.run();
            }
        } catch (SQLException | RuntimeException | Error thrown) {
            failure = thrown;
        }
    }

    private void await(Runnable work) {
        CompletableFuture.runAsync(work, thread).join();
    }

    private void throwAnyFailure() {
        Throwable thrown = failure;
        if (thrown instanceof SQLException refused) {
            throw SqliteFile.explain(database, refused);
        }
        if (thrown instanceof Error error) {
            throw error;
        }
        if (thrown != null) {
            throw new CompletionException(thrown);
        }
    }

    @Override
    public void close() {
        await(() -> {
            try {
                if (connection != null) {
                    connection.close();
                }
            } catch (SQLException unclosed) {
                // Either the rows are committed already, or the file is about to be deleted.
            }
        });
        thread.shutdown();
    }
}
