semantic_models:
  - name: orders
    model: ref('orders')
    defaults: {agg_time_dimension: ordered_at}
    entities:
      - {name: order_id, type: primary}
      - {name: customer, type: foreign, expr: buyer}
    dimensions:
      - {name: ordered_at, type: time, type_params: {time_granularity: day}}
      - {name: shipped_on, type: time, type_params: {time_granularity: day}}
      - {name: state, type: categorical, expr: status}
      - {name: is_large, type: categorical, expr: amount > 100 or items > 3}
    measures:
      - {name: order_total, agg: sum, expr: amount}
      - {name: order_cost, agg: sum, expr: cost}
      - {name: items, agg: sum, create_metric: true}
      - {name: order_rows, agg: sum, expr: 1}
      - {name: coupons, agg: count, expr: coupon, create_metric: true}
      - {name: buyers, agg: count_distinct, expr: buyer, create_metric: true}
      - {name: gifts, agg: sum_boolean, expr: is_gift, create_metric: true}
      - {name: mean_order, agg: average, expr: amount, create_metric: true}
      - {name: best_markup, agg: max, expr: amount - cost -- of one order, create_metric: true}
      - {name: shipped_total, agg: sum, expr: amount, agg_time_dimension: shipped_on, create_metric: true}
      - {name: median_order, agg: median, expr: amount, create_metric: true}
      - name: last_total
        agg: sum
        expr: amount
        create_metric: true
        non_additive_dimension: {name: ordered_at, window_choice: max}

  - name: customers
    model: ref('customers')
    entities:
      - {name: customer, type: primary, expr: id}
      - {name: region, type: foreign, expr: region_id}
    dimensions:
      - {name: tier, type: categorical}

  - name: regions
    model: ref('regions')
    entities:
      - {name: region, type: primary, expr: region_id}
    dimensions:
      - {name: zone, type: categorical}

metrics:
  - {name: sales, label: Gross sales, description: "All orders: any status.", type: simple, type_params: {measure: order_total}}
  - {name: costs, label: Costs, type: simple, type_params: {measure: order_cost}}
  - {name: orders, label: Orders, type: simple, type_params: {measure: order_rows}}
  - name: paid_sales
    label: Paid sales
    type: simple
    type_params: {measure: order_total}
    filter: "{{ Dimension('order_id__state') }} = 'paid'"
  - name: large_gold_sales
    label: Large gold sales
    type: simple
    type_params:
      measure: {name: order_total, filter: "{{ Dimension('order_id__is_large') }}", fill_nulls_with: 0}
    filter: "{{ Dimension('customer__tier') }} = 'gold' or {{ Dimension('customer__tier') }} is null"
  - name: northern_sales
    label: Northern sales
    type: simple
    type_params: {measure: order_total}
    filter: "{{ Dimension('region__zone', entity_path=['customer']) }} = 'North'"
  - name: sales_shipped_early
    label: Sales shipped early
    type: simple
    type_params: {measure: order_total}
    filter: "{{ TimeDimension('order_id__shipped_on', 'day') }} <= '2024-02-12'"
  - name: other_sales
    label: Other sales
    type: simple
    type_params: {measure: order_total}
    filter: "{{ Entity('customer') }} <> 1"
  - {name: items_an_order, label: Items an order, type: ratio, type_params: {numerator: items, denominator: orders}}
  - name: paid_share_of_gold
    label: Paid share of gold
    type: ratio
    type_params:
      numerator: {name: orders, filter: "{{ Dimension('order_id__state') }} = 'paid'", alias: paid}
      denominator: orders
    filter: "{{ Dimension('customer__tier') }} = 'gold'"
  - name: profit
    label: Profit
    type: derived
    type_params:
      expr: income - costs
      metrics: [{name: sales, alias: income}, {name: costs}]
  - name: paid_margin
    label: Paid margin
    type: derived
    type_params:
      expr: 100 * profit / nullif(sales, 0)
      metrics: [{name: profit}, {name: sales}]
    filter: "{{ Dimension('order_id__state') }} = 'paid'"
  - name: sales_growth
    label: Sales growth
    type: derived
    type_params:
      expr: sales - earlier
      metrics: [{name: sales}, {name: sales, alias: earlier, offset_window: 1 month}]
  - {name: growth_an_order, label: Growth an order, type: ratio, type_params: {numerator: sales_growth, denominator: orders}}
  - {name: running_sales, label: Running sales, type: cumulative, type_params: {measure: order_total}}
  - name: loyal_sales
    label: Loyal sales
    type: simple
    type_params: {measure: order_total}
    filter: "{{ Metric('orders', group_by=['customer']) }} > 1"
