package dev.tieout.runner.cli;

import dev.tieout.transcripts.Replay;
import dev.tieout.transcripts.report.ReplayWords;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A question that differs, with the breakdowns of its figure that differ too, as a pack records them. */
record Breakdowns(Replay.Item figure, List<Replay.Item> parts) {
    private static final String BY = ", by ";
    private static final Pattern ONE_ROW =
            Pattern.compile("The control's figure for \\((.*)\\) was \\S+ and is now \\S+, a gap of (\\S+)\\.");

    /** The questions to list, each with the lines of its breakdowns. One whose figure has not moved stands alone. */
    static Map<Replay.Item, List<String>> linesByFigure(Replay replay) {
        List<Breakdowns> all = new ArrayList<>();
        for (Replay.Item item : replay.items()) {
            if (item.differences().isEmpty()) {
                continue;
            }
            if (!all.isEmpty() && all.get(all.size() - 1).isSplitBy(item)) {
                all.get(all.size() - 1).parts.add(item);
            } else {
                all.add(new Breakdowns(item, new ArrayList<>()));
            }
        }
        Map<Replay.Item, List<String>> lines = new HashMap<>();
        all.forEach(each -> lines.put(each.figure, each.lines()));
        return lines;
    }

    private boolean isSplitBy(Replay.Item item) {
        return String.valueOf(item.question()).startsWith(figure.question() + BY)
                && item.differences().stream().allMatch(difference -> difference.cause() == Replay.Cause.DATA);
    }

    /** A line for each breakdown that says more than the figure's own differences do. */
    private List<String> lines() {
        List<String> said =
                figure.differences().stream().map(ReplayWords::located).toList();
        List<String> lines = new ArrayList<>();
        for (Replay.Item part : parts) {
            String by = String.valueOf(part.question()).substring((figure.question() + BY).length());
            part.differences().stream()
                    .map(ReplayWords::located)
                    .filter(message -> !said.contains(message))
                    .forEach(message -> lines.add("By " + by + ": " + brief(message)));
        }
        return lines;
    }

    private static String brief(String message) {
        Matcher row = ONE_ROW.matcher(message);
        return row.matches() ? row.group(1).replaceFirst("^null$", "none given") + ", " + row.group(2) + "." : message;
    }
}
