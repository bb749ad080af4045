package dev.tieout.internal.sql.syntax;

import java.util.Set;

/**
 * The built-in functions that only compute. One list serves all engines, so that a function from another dialect is
 * refused by the engine, in words that say so.
 */
public final class Functions {
    private static final Set<String> AGGREGATES = words("""
            any_value approx_count_distinct approx_distinct approx_most_frequent approx_percentile approx_quantile
            approx_top_k arbitrary arg_max arg_max_null arg_min arg_min_null argmax argmin array_agg avg bit_and bit_or
            bit_xor bitwise_and_agg bitwise_or_agg bool_and bool_or checksum corr count count_if count_star countif
            covar_pop covar_samp entropy every favg first fsum geomean geometric_mean group_concat histogram json_agg
            json_group_array json_group_object json_object_agg jsonb_agg jsonb_group_array jsonb_group_object
            jsonb_object_agg kahan_sum kurtosis kurtosis_pop last list listagg lower_quartile mad map_agg max max_by
            mean median min min_by mode percentile percentile_cont percentile_disc product quantile quantile_cont
            quantile_disc regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy
            sem skewness stddev stddev_pop stddev_samp stdev string_agg sum sumkahan total upper_quartile var_pop
            var_samp variance wavg weighted_avg
            """);
    /** Aggregates that a view may hold, though a query may not call them. */
    private static final Set<String> RARE_AGGREGATES = words("""
            arg_max_nulls_last arg_min_nulls_last bitstring_agg histogram_exact json_group_structure range_agg
            range_intersect_agg reservoir_quantile sum_no_overflow xmlagg
            """);

    private static final Set<String> CLOCKS = words("""
            clock_timestamp current_date current_localtimestamp current_time current_timestamp get_current_timestamp
            localtimestamp now statement_timestamp today transaction_timestamp
            """);
    private static final Set<String> SERIES = words("generate_series range unnest");
    private static final Set<String> OTHERS = words("""
            cume_dist dense_rank first_value lag last_value lead nth_value ntile percent_rank rank row_number

            cast coalesce greatest grouping grouping_id if ifnull iif interval least nullif row try try_cast typeof

            abs acos asin atan atan2 cbrt ceil ceiling cos degrees div divide even exp floor fmod is_finite is_nan
            isfinite isinf isnan ln log log10 log2 mod pi pow power radians round round_even roundbankers sign sin sqrt
            tan to_number trunc truncate width_bucket

            ascii btrim char_length character_length chr concat concat_ws contains ends_with format format_number
            initcap instr lcase left len length levenshtein lower lpad ltrim md5 position prefix printf regexp_count
            regexp_extract regexp_full_match regexp_like regexp_match regexp_matches regexp_replace regexp_substr
            replace reverse right rpad rtrim split split_part starts_with string_split string_to_array strip_accents
            strlen strpos substr substring suffix translate trim ucase upper

            age at_timezone century date date_add date_bin date_diff date_format date_parse date_part date_sub
            date_subtract date_trunc dateadd datediff datepart datesub datetime datetrunc day day_of_month day_of_week
            day_of_year dayname dayofmonth dayofweek dayofyear decade dow doy epoch epoch_ms extract format_datetime
            from_iso8601_date from_iso8601_timestamp from_unixtime hour isodow isoyear julian julianday justify_days
            justify_interval last_day last_day_of_month make_date make_interval make_time make_timestamp
            make_timestamptz minute month monthname parse_datetime quarter second strftime strptime time_bucket timezone
            to_char to_date to_days to_hours to_iso8601 to_minutes to_months to_quarters to_seconds to_timestamp
            to_unixtime to_weeks to_years try_strptime unixepoch week week_of_year weekday weekofyear with_timezone year
            year_of_week yearweek yow

            array_join array_length array_to_string cardinality element_at list_contains list_value sequence

            json_extract json_extract_path_text json_extract_scalar json_extract_string jsonb_extract_path_text
            """);

    private Functions() {}

    public static boolean isPure(String name) {
        return AGGREGATES.contains(name) || isClock(name) || isSeries(name) || OTHERS.contains(name);
    }

    public static boolean isAggregate(String name) {
        return AGGREGATES.contains(name) || RARE_AGGREGATES.contains(name);
    }

    public static boolean isClock(String name) {
        return CLOCKS.contains(name);
    }

    /** Whether it gives many rows of one column. */
    public static boolean isSeries(String name) {
        return SERIES.contains(name);
    }

    static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
