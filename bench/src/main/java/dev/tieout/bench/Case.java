package dev.tieout.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tieout.Label;
import dev.tieout.Question;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A question with a query for it, and the label that it must get. */
record Case(Question question, String sql, Label label, String fails, String rightSql) {
    private static final LocalDate FIRST_DAY = LocalDate.of(2025, 7, 1);
    private static final Map<String, String> MEASURES = new TreeMap<>(Map.of(
            "gmv", "SUM(net_amount)",
            "platform_net_revenue", "ROUND(SUM(net_amount) * 0.11, 2)",
            "order_count", "COUNT(DISTINCT order_id)",
            "active_buyers", "COUNT(DISTINCT customer_id)",
            "average_order_value", "SUM(net_amount) / COUNT(DISTINCT order_id)"));
    private static final List<String> SPELLINGS = List.of(
            "SELECT {measure} FROM fact_orders WHERE {status} AND order_ts >= '{start}' AND order_ts < '{end}'",
            "SELECT {measure} FROM fact_orders WHERE {status} AND date(order_ts) BETWEEN '{start}' AND '{last}'",
            "SELECT {measure} FROM fact_orders JOIN dim_date d USING (date_key)"
                    + " WHERE {status} AND d.date BETWEEN '{start}' AND '{last}'",
            "WITH lines AS (SELECT * FROM fact_orders WHERE order_ts >= '{start}' AND order_ts < '{end}')"
                    + " SELECT {measure} FROM lines WHERE {status}");

    /** The gate's test cases whose queries the engine runs, each query once. */
    static List<Case> read(Path file) throws IOException {
        ObjectMapper json = new ObjectMapper();
        Map<String, Case> cases = new LinkedHashMap<>();
        for (String line : Files.readAllLines(file)) {
            JsonNode fields = json.readTree(line);
            Case found = new Case(
                    Question.of(fields.path("question").asText())
                            .withMetric(fields.path("metric").textValue())
                            .withPeriod(fields.path("period").textValue()),
                    fields.path("sql").asText(),
                    Label.valueOf(fields.path("expect").asText()),
                    fields.path("fails").asText(),
                    fields.path("reference_sql").asText());
            if (!found.fails().equals("read_only") && !found.fails().equals("schema")) {
                cases.putIfAbsent(found.sql(), found);
            }
        }
        return List.copyOf(cases.values());
    }

    /** Right queries of which no two share a period, so that no result of one is of use to the next. */
    static List<Case> withNewPeriods(int count) {
        List<String> metrics = List.copyOf(MEASURES.keySet());
        List<Case> cases = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            LocalDate start = FIRST_DAY.plusDays(index * 7L % 270);
            LocalDate last = start.plusDays(27 + index % 64);
            String metric = metrics.get(index % metrics.size());
            String sql = SPELLINGS
                    .get(index % SPELLINGS.size())
                    .replace("{measure}", MEASURES.getOrDefault(metric, ""))
                    .replace("{status}", "status = 'delivered'")
                    .replace("{start}", start.toString())
                    .replace("{last}", last.toString())
                    .replace("{end}", last.plusDays(1).toString());
            cases.add(new Case(
                    Question.of("").withMetric(metric).withPeriod(start + ".." + last), sql, Label.VERIFIED, "", sql));
        }
        return cases;
    }
}
