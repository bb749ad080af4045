package dev.tieout.runner.input;

/**
 * A flag's value that was not typed.
 *
 * @param origin the variable, or the file and line, that gave it
 */
public record DefaultValue(String value, String origin) {}
