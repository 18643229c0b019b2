package dev.engram.training.internal;

import dev.engram.index.internal.Internal;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.Source;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.files.PartSink;
import dev.engram.ingest.internal.files.SourceReader;
import dev.engram.ingest.internal.text.SentenceSplitter;
import dev.engram.ingest.internal.text.Span;
import dev.engram.training.Question;
import dev.engram.training.QuestionFile;
import dev.engram.training.internal.pairs.Example;
import java.util.ArrayList;
import java.util.List;

/** Makes questions ready for training, with their sentences split as ingest would split them. */
@Internal
public final class Examples {
    private Examples() {}

    /**
     * One example for each question, in order. A question without a story gets the sentences of the documents and of
     * the earlier lines of its file, in a list that it shares with its neighbours.
     */
    public static List<Example> of(List<QuestionFile> files, List<Source> documents, IngestListener listener) {
        return of(files, read(documents, listener));
    }

    public static List<Example> of(List<QuestionFile> files, List<Part> shared) {
        List<Example> examples = new ArrayList<>();
        History common = new History(shared);
        for (QuestionFile file : files) {
            History history = file.documents().isEmpty() ? common : new History(shared);
            int added = 0;
            for (Question question : file.questions()) {
                while (added < question.documentsBefore()) {
                    Part.of(file.documents().get(added++)).forEach(history::add);
                }
                List<String> story = question.story() == null ? history.asOf(question.asOf()) : split(question.story());
                examples.add(new Example(question.text(), question.answers(), story));
            }
        }
        return examples;
    }

    private static List<String> split(List<String> story) {
        return story.stream()
                .flatMap(line -> SentenceSplitter.split(line).stream())
                .map(Span::wording)
                .toList();
    }

    public static List<Part> read(List<Source> documents, IngestListener listener) {
        List<Part> parts = new ArrayList<>();
        PartSink sink = parts::add;
        documents.forEach(new SourceReader(sink, listener, null)::read);
        return parts;
    }
}
