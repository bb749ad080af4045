package dev.tieout.documents.sheet;

/** Which part of a date such as 01/02/03 comes first. */
public enum DateOrder {
    DAY_FIRST,
    MONTH_FIRST,
    YEAR_FIRST
}
