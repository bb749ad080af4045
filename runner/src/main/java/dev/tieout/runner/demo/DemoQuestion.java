package dev.tieout.runner.demo;

import dev.tieout.Question;
import java.util.List;

/**
 * One of the demo's questions, with the replies that are scripted for it.
 *
 * @param trapped the first query, which makes a mistake that models really make
 * @param mended the second query
 */
public record DemoQuestion(String id, Question question, String trapped, String mended, String sentence) {
    public static final List<DemoQuestion> ALL = List.of(
            new DemoQuestion(
                    "revenue",
                    bound("What was our revenue in November 2025?", "platform_net_revenue", "2025-11"),
                    """
                    SELECT SUM(net_amount) AS revenue
                    FROM fact_orders
                    WHERE status = 'delivered'
                      AND order_ts >= '2025-11-01' AND order_ts < '2025-12-01'""",
                    """
                    SELECT 0.11 * SUM(net_amount) AS revenue
                    FROM fact_orders
                    WHERE status = 'delivered'
                      AND order_ts >= '2025-11-01' AND order_ts < '2025-12-01'""",
                    "For {period}, {metric} came to {figure}."),
            new DemoQuestion(
                    "gmv",
                    bound("What was GMV in December 2025?", "gmv", "2025-12"),
                    """
                    SELECT SUM(f.net_amount) AS gmv
                    FROM fact_orders f JOIN dim_date d ON d.date_key = f.date_key
                    WHERE d.year = 2025 AND d.month = 12""",
                    """
                    SELECT SUM(f.net_amount) AS gmv
                    FROM fact_orders f JOIN dim_date d ON d.date_key = f.date_key
                    WHERE d.year = 2025 AND d.month = 12 AND f.status = 'delivered'""",
                    "{metric} for {period} was {figure}."),
            new DemoQuestion(
                    "orders",
                    bound("How many orders did we have in January 2026?", "order_count", "2026-01"),
                    """
                    SELECT COUNT(order_id) AS orders
                    FROM fact_orders
                    WHERE status = 'delivered' AND strftime('%Y-%m', order_ts) = '2026-01'""",
                    """
                    SELECT COUNT(DISTINCT order_id) AS orders
                    FROM fact_orders
                    WHERE status = 'delivered' AND strftime('%Y-%m', order_ts) = '2026-01'""",
                    "For {period}, our {metric} was {figure}."),
            new DemoQuestion(
                    "buyers",
                    bound("How many active buyers did we have in February 2026?", "active_buyers", "2026-02"),
                    """
                    SELECT COUNT(DISTINCT customer_id) AS active_buyers
                    FROM fact_orders
                    WHERE status = 'delivered'
                      AND order_ts BETWEEN '2026-02-01' AND '2026-02-28'""",
                    """
                    SELECT COUNT(DISTINCT customer_id) AS active_buyers
                    FROM fact_orders
                    WHERE status = 'delivered'
                      AND order_ts >= '2026-02-01' AND order_ts < '2026-03-01'""",
                    "For {period}, {metric} came to {figure}."),
            new DemoQuestion(
                    "aov",
                    bound("What was the average order value in Q1 2026?", "average_order_value", "2026-Q1"),
                    """
                    SELECT SUM(f.net_amount) / COUNT(DISTINCT f.order_id) AS aov
                    FROM fact_orders f JOIN dim_date d ON d.date_key = f.date_key
                    WHERE f.status = 'delivered' AND d.year = 2026
                      AND (d.month <= 3 OR d.month = 4 AND d.dow < 5)""",
                    """
                    SELECT SUM(f.net_amount) / COUNT(DISTINCT f.order_id) AS aov
                    FROM fact_orders f JOIN dim_date d ON d.date_key = f.date_key
                    WHERE f.status = 'delivered' AND d.year = 2026 AND d.quarter = 1""",
                    "For {period}, {metric} was {figure}."),
            new DemoQuestion(
                    "shipping",
                    Question.of("What did we charge in shipping fees in March 2026?")
                            .withPeriod("2026-03"),
                    """
                    SELECT ROUND(SUM(shipping_fee), 2) AS shipping_fees
                    FROM fact_orders
                    WHERE status = 'delivered'
                      AND order_ts >= '2026-03-01' AND order_ts < '2026-04-01'""",
                    """
                    SELECT ROUND(SUM(fee), 2) AS shipping_fees
                    FROM (
                      SELECT order_id, MAX(shipping_fee) AS fee
                      FROM fact_orders
                      WHERE status = 'delivered'
                        AND order_ts >= '2026-03-01' AND order_ts < '2026-04-01'
                      GROUP BY order_id
                    )""",
                    "Shipping fees for {period} came to {figure}."));

    /** The scripted replies, in the order that they are asked for. */
    public List<String> replies() {
        return List.of(fenced(trapped), fenced(mended), sentence);
    }

    private static String fenced(String sql) {
        return "```sql\n" + sql + "\n```";
    }

    private static Question bound(String text, String metric, String period) {
        return Question.of(text).withMetric(metric).withPeriod(period);
    }
}
