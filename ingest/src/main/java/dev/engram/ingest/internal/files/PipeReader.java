package dev.engram.ingest.internal.files;

import dev.engram.index.Document;
import dev.engram.ingest.Format;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.Source;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.StatedTimes;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.PlainText;
import dev.engram.ingest.internal.text.Section;
import dev.engram.ingest.io.Lines;
import dev.engram.ingest.json.DocumentJson;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Reads input that can be read only once, and may never end. Its documents get new ids. */
final class PipeReader {
    private final PartSink sink;
    private final PlainText text = new PlainText(this::acceptText);
    private boolean follows;

    private PipeReader(PartSink sink) {
        this.sink = sink;
    }

    static void read(Source.Piped pipe, PartSink sink, Consumer<String> problems, IngestListener listener)
            throws IOException {
        if (Articles.reads(pipe.format())) {
            Article article =
                    Articles.read(pipe.format(), Articles.whole(pipe.input()), pipe.name(), pipe.notation(), listener);
            StatedTimes times = new StatedTimes("", pipe.name(), pipe.notation(), listener);
            Articles.parts(article, DocumentJson.newId(), null).forEach(part -> sink.accept(times.applyTo(part)));
            return;
        }
        if (pipe.format() == Format.MAIL || pipe.format() == Format.CHAT) {
            String id = DocumentJson.newId();
            Input whole = new Input(Articles.whole(pipe.input()), pipe.name(), id, id, pipe.notation());
            PartSink always = part -> sink.accept(part.with(part.document().withFingerprint(null)));
            if (pipe.format() == Format.MAIL) {
                MailFile.read(whole, always, problems, listener);
            } else {
                ChatFile.read(whole, null, always, problems);
            }
            return;
        }
        PipeReader reader = new PipeReader(sink);
        LineFormat lines = new LineFormat(pipe.format(), "", notice -> listener.notice(pipe.name() + ": " + notice));
        InputStream input = new PausingInput(pipe.input(), reader::pause);
        Lines.forEach(input, pipe.name(), problems, (line, number) -> reader.acceptLine(pipe.format(), lines, line));
        reader.text.finish();
        lines.finish();
    }

    private void acceptLine(Format format, LineFormat lines, String line) {
        if (format == Format.TEXT) {
            text.append(line + "\n");
        } else {
            Part.forEach(lines.read(line, DocumentJson::newId).iterator(), sink::accept);
        }
    }

    /** A document is seen only when it is whole, so endless text becomes a run of documents. */
    private void acceptText(Section section) {
        if (!section.sentences().isEmpty()) {
            Document document = Document.of(DocumentJson.newId(), section.text());
            sink.accept(new Part(document, section.sentences(), 0, true, follows));
            follows = true;
        }
    }

    private void pause() {
        text.finish();
        sink.pause();
    }
}
