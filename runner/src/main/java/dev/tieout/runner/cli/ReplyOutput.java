package dev.tieout.runner.cli;

import dev.tieout.Conversation;
import dev.tieout.runner.terminal.Report;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.format.AnalysisJson;
import dev.tieout.transcripts.format.TranscriptWriter;
import java.nio.file.Path;

/** Records an answer, or an analysis with the slices that it used, and then shows it. */
record ReplyOutput(ProcessContext process, boolean json, Requirement requirement, ChartOption chart, Path transcript) {
    Exit show(Conversation.Reply reply) {
        String id = TranscriptWriter.append(transcript, null, reply);
        if (json) {
            process.out().json(AnalysisJson.of(id, reply));
        } else {
            int slices =
                    reply.analysis() == null ? 0 : reply.analysis().slices().size();
            String with = slices == 0 ? "" : ", with " + Prose.count(slices, "further slice") + ",";
            new Report(process.out()).reply(reply).fact("Recorded", "As " + id + with + " in " + transcript);
            process.out().blank();
        }
        chart.write(reply, process);
        return requirement.judge(reply.answer(), process.err());
    }
}
