models:
  - name: refunds
    config: {alias: shop_refunds}
    semantic_model: {enabled: true}
    agg_time_dimension: refunded_on
    columns:
      - {name: refund_id, entity: {name: refund, type: primary}}
      - {name: order_id, entity: {type: foreign}}
      - {name: refunded_on, granularity: day, dimension: {type: time}}
    derived_semantics:
      dimensions:
        - {name: size, type: categorical, expr: "case when amount > 15 then 'big' else 'small' end"}
    metrics:
      - {name: refunded, label: Refunded, type: simple, agg: sum, expr: amount, fill_nulls_with: 0}
      - {name: refund_rows, label: Refund rows, type: simple, agg: count, expr: 1, hidden: true}
      - name: small_returns
        label: Small returns
        type: simple
        agg: sum
        expr: amount
        filter: "{{ Dimension('refund__size') }} = 'small' and {{ Dimension('order_id__state') }} = 'returned'"

metrics:
  - {name: mean_refund, label: Mean refund, type: ratio, numerator: refunded, denominator: refund_rows}
  - name: net_sales
    label: Net sales
    type: derived
    expr: sales - back
    input_metrics: [{name: sales}, {name: refunded, alias: back}]
