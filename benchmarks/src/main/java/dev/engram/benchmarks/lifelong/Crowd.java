package dev.engram.benchmarks.lifelong;

import dev.engram.index.Document;
import dev.engram.ingest.internal.text.SentenceSplitter;
import dev.engram.training.internal.descent.Deck;
import dev.engram.training.internal.english.corpora.PublicProse;
import dev.engram.training.internal.english.corpora.Qamr;
import dev.engram.training.internal.english.everyday.Everyday;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Sentences to hide others among, each a document and a passage of its own. One in twelve is from the public prose and dialogue, none twice while they
 * last. The rest are from the generator of everyday statements.
 */
public final class Crowd {
    /** Its times are spread evenly over these years, in which those of the hidden sets lie too. */
    static final Instant START = Instant.parse("2021-01-01T00:00:00Z");

    static final Duration SPAN = Duration.ofDays(5 * 365);

    private static final int PUBLIC_EVERY = 12;
    private static final int A_THREAD = 500;

    private final Everyday everyday;
    private final Deck<PublicProse.Paragraph> real;

    public Crowd(Path data) throws IOException {
        this.everyday = new Everyday(1, Qamr.phrases(Qamr.read(data)));
        this.real = new Deck<>(
                Stream.concat(PublicProse.pages(data).stream(), PublicProse.turns(data).stream())
                        .flatMap(paragraph -> SentenceSplitter.split(paragraph.text()).stream()
                                .filter(span -> !span.wording().isEmpty())
                                .map(span -> new PublicProse.Paragraph(
                                        paragraph.title(), paragraph.speaker(), span.wording())))
                        .toList(),
                new Random(1));
    }

    /** The next so many. */
    public Iterator<Document> documents(long count) {
        return LongStream.range(0, count)
                .mapToObj(number -> {
                    PublicProse.Paragraph said = number % PUBLIC_EVERY == 0 ? real.deal() : generated();
                    return new Document("crowd/" + number, said.title(), said.text(), null, null, null, List.of())
                            .withSpeaker(said.speaker())
                            .withThread(said.speaker() == null ? null : "crowd-" + number / A_THREAD)
                            .at(START.plus(SPAN.dividedBy(count).multipliedBy(number)));
                })
                .iterator();
    }

    private PublicProse.Paragraph generated() {
        Everyday.Statement said = everyday.statement(everyday.scene(), "state", "change", "end", "other", "past");
        return said == null
                ? generated()
                : new PublicProse.Paragraph(
                        said.setting().title(),
                        said.setting().speaker(),
                        said.marked().text());
    }
}
