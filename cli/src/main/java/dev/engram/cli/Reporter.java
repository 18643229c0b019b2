package dev.engram.cli;

import dev.engram.ingest.IngestListener;
import dev.engram.ingest.IngestReport;

/** Shows problems, notices and progress on standard error, and remembers whether any input was skipped. */
final class Reporter implements IngestListener {
    final Progress progress = new Progress();

    private boolean skipped;
    private boolean countsFacts = true;

    /** A service does not say how many facts a document gave. */
    void leaveOutFacts() {
        countsFacts = false;
    }

    String counts(IngestReport report) {
        return Terminal.count(report.documents(), "document") + ", " + Terminal.count(report.sentences(), "sentence")
                + (countsFacts ? ", " + Terminal.count(report.facts(), "fact") : "");
    }

    @Override
    public void problem(String message) {
        skipped = true;
        Terminal.note(message);
    }

    @Override
    public void notice(String message) {
        Terminal.note(message);
    }

    @Override
    public void progress(IngestReport soFar) {
        progress.show("Stored so far: " + counts(soFar));
    }

    int exitStatus() {
        return skipped ? 1 : 0;
    }
}
