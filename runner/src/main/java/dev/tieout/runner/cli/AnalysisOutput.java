package dev.tieout.runner.cli;

import dev.tieout.Analysis;
import dev.tieout.runner.terminal.AnalysisReport;
import dev.tieout.runner.terminal.Report;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.Transcript;
import dev.tieout.transcripts.format.AnalysisJson;

/** Records an analysis with the slices that it used, and then shows it. */
record AnalysisOutput(ProcessContext process, boolean json, Requirement requirement) {
    Exit show(Analysis analysis, Recorder recorder) {
        String id = Transcript.append(recorder.transcript(), null, analysis);
        if (json) {
            process.out().json(AnalysisJson.of(id, analysis));
        } else {
            new AnalysisReport(process.out()).print(analysis);
            String slices = analysis.slices().isEmpty()
                    ? ""
                    : ", with " + Prose.count(analysis.slices().size(), "further slice") + ",";
            new Report(process.out()).fact("Recorded", "As " + id + slices + " in " + recorder.transcript());
            process.out().blank();
        }
        return requirement.judge(analysis.finding(), process.err());
    }
}
