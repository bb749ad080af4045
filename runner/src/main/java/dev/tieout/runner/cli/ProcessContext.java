package dev.tieout.runner.cli;

import dev.tieout.runner.terminal.Screen;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;

/**
 * All that a command knows of the process that it runs in.
 *
 * @param out for results
 * @param err for progress and errors
 * @param directory what relative paths start from
 */
public record ProcessContext(InputStream in, Screen out, Screen err, Map<String, String> environment, Path directory) {}
