package dev.tieout.runner.ingest.init.dbt;

/**
 * Arithmetic on dates as SQL. DuckDB, PostgreSQL and Trino share one spelling, and SQLite has its own.
 *
 * @param sqlite whether to write SQLite's
 */
record DbtDates(boolean sqlite) {
    String end() {
        return sqlite ? ":end" : "CAST(:end AS DATE)";
    }

    String plus(String date, int count, String unit) {
        int size = switch (unit) {
            case "week" -> 7;
            case "quarter" -> 3;
            case "year" -> 12;
            default -> 1;
        };
        boolean days = unit.equals("day") || unit.equals("week");
        String sign = count < 0 ? "-" : "+";
        int steps = Math.abs(count) * size;
        return sqlite
                ? "date(" + date + ", '" + sign + steps + (days ? " days')" : " months', 'floor')")
                : "(" + date + " " + sign + " INTERVAL '" + steps + (days ? "' DAY)" : "' MONTH)");
    }

    /** A week starts on Monday, as it does in dbt. */
    String startOf(String unit, String date) {
        if (!sqlite) {
            return "date_trunc('" + unit + "', " + date + ")";
        }
        return "date(" + date
                + switch (unit) {
                    case "day" -> ")";
                    case "week" -> ", '-6 days', 'weekday 1')";
                    case "quarter" ->
                        ", 'start of month', '-' || ((strftime('%m', " + date + ") - 1) % 3) || ' months')";
                    default -> ", 'start of " + unit + "')";
                };
    }
}
