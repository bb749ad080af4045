package dev.tieout.runner.cli;

import dev.tieout.Analysis;
import dev.tieout.runner.terminal.AnalysisReport;
import dev.tieout.runner.terminal.Report;
import dev.tieout.text.Prose;
import dev.tieout.transcripts.Transcript;
import dev.tieout.transcripts.internal.AnalysisJson;

/** Records an analysis with the slices that it used, and then shows it. */
record AnalysisOutput(Surroundings surroundings, boolean json, Requirement requirement) {
    Exit show(Analysis analysis, Recorder recorder) {
        String id = Transcript.append(recorder.transcript(), null, analysis);
        if (json) {
            surroundings.out().json(AnalysisJson.of(id, analysis));
        } else {
            new AnalysisReport(surroundings.out()).print(analysis);
            String slices = analysis.slices().isEmpty()
                    ? ""
                    : ", with " + Prose.count(analysis.slices().size(), "further slice") + ",";
            new Report(surroundings.out()).fact("Recorded", "As " + id + slices + " in " + recorder.transcript());
            surroundings.out().blank();
        }
        return requirement.judge(analysis.finding(), surroundings.err());
    }
}
