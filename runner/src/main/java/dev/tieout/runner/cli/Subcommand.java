package dev.tieout.runner.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One command. A new one extends this class and is listed in {@link Tieout}. */
@Command(addMethodSubcommands = false)
abstract class Subcommand {
    // Without the fallback, picocli makes a typed flag the opposite of its configured value.
    @Configurable
    @Option(names = "--json", fallbackValue = "true", description = "Print the result as JSON.")
    boolean json;

    /** Does the work. Anything that it throws becomes one message, through {@link Failure}. */
    abstract Exit run(ProcessContext process);
}
