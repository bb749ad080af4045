import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/**
 * Runs each line of standard input through Tieout's own JDBC drivers, and prints its seconds. An empty line opens a new
 * connection.
 */
public final class Sql {
    private Sql() {}

    /** Takes the URL as its one argument. */
    public static void main(String[] arguments) throws IOException, SQLException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String sql = ""; sql != null; ) {
            try (Connection connection = DriverManager.getConnection(arguments[0])) {
                for (sql = lines.readLine(); sql != null && !sql.isEmpty(); sql = lines.readLine()) {
                    long start = System.nanoTime();
                    run(connection, sql);
                    System.out.println((System.nanoTime() - start) / 1e9);
                }
            }
        }
    }

    private static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                ResultSet rows = statement.getResultSet();
                while (rows.next()) {
                    rows.getObject(1);
                }
            }
        }
    }
}
