package dev.tieout.internal.fault;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Every finding that Tieout can give. Transcripts and users' programs hold the texts, so none may change. */
public enum FaultCode {
    READ_ONLY_FILE("read_only/file"),
    READ_ONLY_FUNCTION("read_only/function"),
    READ_ONLY_LOCK("read_only/lock"),
    READ_ONLY_NOT_A_QUERY("read_only/not-a-query"),
    READ_ONLY_SEVERAL_STATEMENTS("read_only/several-statements"),
    READ_ONLY_TIME_LIMIT("read_only/time-limit"),
    READ_ONLY_TOO_DEEP("read_only/too-deep"),
    READ_ONLY_TOO_LARGE("read_only/too-large"),
    READ_ONLY_WRITE("read_only/write"),

    SCHEMA_CONSTANT("schema/constant"),
    SCHEMA_CONTRADICTION("schema/contradiction"),
    SCHEMA_CRASHED("schema/crashed"),
    SCHEMA_ENGINE_ERROR("schema/engine-error"),
    SCHEMA_EXCLUDED_VALUE("schema/excluded-value"),
    SCHEMA_IGNORED_VALUE("schema/ignored-value"),
    SCHEMA_INTEGER_DIVISION("schema/integer-division"),
    SCHEMA_NO_SQL("schema/no-sql"),
    SCHEMA_NO_TABLE("schema/no-table"),
    SCHEMA_NOT_EQUAL_DROPS_NULL("schema/not-equal-drops-null"),
    SCHEMA_NULL_ARITHMETIC("schema/null-arithmetic"),
    SCHEMA_NULL_COMPARISON("schema/null-comparison"),
    SCHEMA_NULL_FIGURE("schema/null-figure"),
    SCHEMA_PARAMETER("schema/parameter"),
    SCHEMA_SYNTAX("schema/syntax"),
    SCHEMA_TEXT_AS_NUMBER("schema/text-as-number"),
    SCHEMA_UNKNOWN_COLUMN("schema/unknown-column"),
    SCHEMA_UNKNOWN_TABLE("schema/unknown-table"),
    SCHEMA_UNKNOWN_VALUE("schema/unknown-value"),
    SCHEMA_UNMATCHED_JOIN("schema/unmatched-join"),
    SCHEMA_UNRELATED_JOIN("schema/unrelated-join"),
    SCHEMA_UNSUPPORTED("schema/unsupported"),

    GRAIN_AVERAGES_ROWS("grain/averages-rows"),
    GRAIN_COUNTS_OTHER("grain/counts-other"),
    GRAIN_COUNTS_ROWS("grain/counts-rows"),
    GRAIN_COUNTS_UNMATCHED("grain/counts-unmatched"),
    GRAIN_CRASHED("grain/crashed"),
    GRAIN_CURRENT_VERSION_LOST("grain/current-version-lost"),
    GRAIN_DISTINCT_SUM("grain/distinct-sum"),
    GRAIN_FAN_OUT("grain/fan-out"),
    GRAIN_INVERTED_RATE("grain/inverted-rate"),
    GRAIN_MISSING_RATE("grain/missing-rate"),
    GRAIN_MIXED_CURRENCY("grain/mixed-currency"),
    GRAIN_OTHER_CURRENCY("grain/other-currency"),
    GRAIN_OVERLAPPING_UNION("grain/overlapping-union"),
    GRAIN_REPEATED_AMOUNT("grain/repeated-amount"),
    GRAIN_UNGROUPED("grain/ungrouped"),
    GRAIN_UNORDERED_LIMIT("grain/unordered-limit"),
    GRAIN_REPEATED_RATE("grain/repeated-rate"),
    GRAIN_UNUSED_RATE("grain/unused-rate"),
    GRAIN_WRONG_VERSION("grain/wrong-version"),

    STATUS_CRASHED("status/crashed"),
    STATUS_MISSING("status/missing"),
    STATUS_NOT_AS_ASKED("status/not-as-asked"),
    STATUS_TOO_NARROW("status/too-narrow"),
    STATUS_TOO_WIDE("status/too-wide"),
    STATUS_UNCOUNTED_ROWS("status/uncounted-rows"),

    PERIOD_CLOCK("period/clock"),
    PERIOD_CRASHED("period/crashed"),
    PERIOD_HOLES("period/holes"),
    PERIOD_LAST_DAY_LOST("period/last-day-lost"),
    PERIOD_MISSING("period/missing"),
    PERIOD_SUMMED_BALANCE("period/summed-balance"),
    PERIOD_TOO_LONG("period/too-long"),
    PERIOD_TOO_SHORT("period/too-short"),
    PERIOD_WRONG_CLOSE("period/wrong-close"),

    RECONCILIATION_CRASHED("reconciliation/crashed"),
    RECONCILIATION_MEASURE("reconciliation/measure"),
    RECONCILIATION_MISLABELLED("reconciliation/mislabelled"),
    RECONCILIATION_MISMATCH("reconciliation/mismatch"),
    RECONCILIATION_ORDER("reconciliation/order"),
    RECONCILIATION_PROBE("reconciliation/probe"),
    RECONCILIATION_SHAPE("reconciliation/shape"),

    REGISTRY_BAD_CONDITION("registry/bad-condition"),
    REGISTRY_BAD_INPUT("registry/bad-input"),
    REGISTRY_KEY_NOT_UNIQUE("registry/key-not-unique"),
    REGISTRY_NOT_REPEATED("registry/not-repeated"),
    REGISTRY_OLD_SIGNATURE("registry/old-signature"),
    REGISTRY_OVERLAPPING_VERSIONS("registry/overlapping-versions"),
    REGISTRY_STALE("registry/stale"),
    REGISTRY_TIE_BROKEN("registry/tie-broken"),
    REGISTRY_TIE_UNCHECKED("registry/tie-unchecked"),
    REGISTRY_UNKNOWN_COLUMN("registry/unknown-column"),
    REGISTRY_UNKNOWN_STATUS("registry/unknown-status"),
    REGISTRY_UNKNOWN_TABLE("registry/unknown-table"),
    REGISTRY_UNPROVED_SIGNER("registry/unproved-signer"),
    REGISTRY_UNREACHABLE_DIMENSION("registry/unreachable-dimension"),
    REGISTRY_UNREADABLE_TIME("registry/unreadable-time");

    private final String text;

    FaultCode(String text) {
        this.text = text;
    }

    /** The code of a check that broke down. */
    public static FaultCode crashOf(String check) {
        return Arrays.stream(values())
                .filter(code -> code.is(check + "/crashed"))
                .findFirst()
                .orElseThrow();
    }

    public String checkName() {
        return text.substring(0, text.indexOf('/'));
    }

    /** Whether the public API, which gives codes as text, gave this one. */
    public boolean is(@Nullable String code) {
        return text.equals(code);
    }

    @Override
    public String toString() {
        return text;
    }
}
