package dev.tieout.runner.cli;

import dev.tieout.registry.BadInputException;
import dev.tieout.runner.input.DefaultValue;
import dev.tieout.runner.input.Suggestion;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Finds the command that was typed, runs it, and turns whatever goes wrong into one message. */
@Command(
        name = "tieout",
        description = "Checks SQL from a language model against the control SQL that finance has signed.",
        addMethodSubcommands = false,
        synopsisSubcommandLabel = "COMMAND",
        footer = {"", "Start with 'tieout demo'. 'tieout COMMAND --help' lists a command's flags."})
public final class Tieout {
    private static final List<Class<? extends Subcommand>> COMMANDS = List.of(
            DemoCommand.class,
            AskCommand.class,
            RunCommand.class,
            CheckCommand.class,
            RouteCommand.class,
            MetricCommand.class,
            PackCommand.class,
            ExplainCommand.class,
            AnomaliesCommand.class,
            BriefingCommand.class,
            LintCommand.class,
            SignCommand.class,
            LoadCommand.class,
            InitCommand.class,
            ReplayCommand.class,
            ReviewCommand.class,
            ServeCommand.class,
            McpCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    private Tieout() {}

    /** Runs one command line, and gives its exit code. */
    public static int run(ProcessContext process, String... arguments) {
        try {
            return dispatch(process, arguments).code();
        } catch (RuntimeException | Error thrown) {
            Failure failure = Failure.of(thrown);
            tell(process, failure, thrown);
            return failure.exit().code();
        }
    }

    private static Exit dispatch(ProcessContext process, String[] arguments) {
        CommandLine commands = commandLine(needed(arguments));
        FlagValues.register(commands, process.directory());
        ParseResult parsed = parse(commands, Defaults.load(process, () -> Defaults.keys(allCommands())), arguments);
        CommandLine chosen = (parsed.hasSubcommand() ? parsed.subcommand() : parsed)
                .commandSpec()
                .commandLine();
        Object command = chosen.getCommand();
        if (parsed.isVersionHelpRequested()) {
            String version = Tieout.class.getPackage().getImplementationVersion();
            process.out().lines("tieout " + Objects.requireNonNullElse(version, "(not packaged)"));
        } else if (command instanceof Subcommand subcommand
                && !parsed.isUsageHelpRequested()
                && !chosen.isUsageHelpRequested()) {
            return subcommand.run(process);
        } else {
            chosen.getCommandSpec()
                    .usageMessage()
                    .sortOptions(false)
                    .abbreviateSynopsis(true)
                    .longOptionsMaxWidth(26);
            process.out().lines(chosen.getUsageMessage(CommandLine.Help.Ansi.OFF));
        }
        return Exit.OK;
    }

    public static CommandLine allCommands() {
        return commandLine(COMMANDS);
    }

    /** Only the command that was typed, if one was, since reading the flags of them all slows every start. */
    private static List<Class<? extends Subcommand>> needed(String[] arguments) {
        for (Class<? extends Subcommand> command : COMMANDS) {
            if (arguments.length > 0
                    && command.getAnnotation(Command.class).name().equals(arguments[0])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    private static CommandLine commandLine(List<Class<? extends Subcommand>> subcommands) {
        CommandLine commands = new CommandLine(new Tieout());
        for (Class<? extends Subcommand> subcommand : subcommands) {
            commands.addSubcommand(subcommand);
        }
        // Questions and SQL are text: neither @file nor ${name} means anything in them.
        return commands.setExpandAtFiles(false)
                .setInterpolateVariables(false)
                .setPosixClusteredShortOptionsAllowed(false);
    }

    private static ParseResult parse(CommandLine commands, Defaults defaults, String[] arguments) {
        try {
            return commands.setDefaultValueProvider(defaults).parseArgs(arguments);
        } catch (ParameterException mistake) {
            String name = mistake.getCommandLine().getCommandSpec().qualifiedName();
            throw new BadInputException(explain(mistake, defaults) + " See '" + name + " --help'.", mistake);
        }
    }

    private static String explain(ParameterException mistake, Defaults defaults) {
        if (mistake instanceof UnmatchedArgumentException unmatched) {
            return unknown(unmatched);
        }
        ArgSpec flag = mistake.getArgSpec();
        Optional<DefaultValue> setting = flag == null ? Optional.empty() : defaults.setting(flag);
        return mistake.getMessage()
                + setting.filter(given -> given.value().equals(mistake.getValue()))
                        .map(given -> " (set by " + given.origin() + ")")
                        .orElse("")
                + ".";
    }

    private static String unknown(UnmatchedArgumentException mistake) {
        // A URL may hold a password.
        String word = mistake.getUnmatched().get(0).replaceFirst("(?s)://.*", "://...");
        CommandLine command = mistake.getCommandLine();
        if (word.startsWith("-")) {
            // What follows the sign may be a key or a password.
            String flag = word.replaceFirst("(?s)=.*", "");
            return command.getParent() == null
                    ? "The command comes first, and flags such as " + flag + " after it."
                    : "There is no flag " + flag + "."
                            + Suggestion.of(
                                    flag, command.getCommandSpec().optionsMap().keySet());
        }
        return command.getParent() == null
                ? "There is no command '" + word + "'."
                        + Suggestion.of(word, command.getSubcommands().keySet())
                : "'" + word + "' belongs to no flag. Put quotes around a question or a query.";
    }

    private static void tell(ProcessContext process, Failure failure, Throwable thrown) {
        StringWriter text = new StringWriter().append("tieout: ").append(failure.message());
        if (failure.exit() == Exit.FAULT && process.environment().containsKey("TIEOUT_DEBUG")) {
            thrown.printStackTrace(new PrintWriter(text.append('\n')));
        }
        process.err().lines(text.toString());
    }
}
