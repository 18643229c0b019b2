package dev.engram.ingest.internal;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Document;
import dev.engram.index.Fact;
import dev.engram.index.Space;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.Change;
import dev.engram.index.internal.store.DocumentVersion;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Stage;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.text.QuotedMail;
import dev.engram.ingest.internal.text.Section;
import dev.engram.ingest.internal.text.Span;
import dev.engram.ingest.internal.text.TextLayout;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A bounded share of a document, split into sentences and ready to encode. Most documents are one part.
 *
 * @param document the document with only this part's text and given facts
 * @param number 0 for a document's first part
 * @param follows whether its text goes on from the part before, so that a pronoun may point back into it
 */
public record Part(Document document, List<Span> sentences, int number, boolean last, boolean follows) {

    private static final int PIECE_CHARACTERS = 16 * Section.SIZE;

    public static List<Part> of(Document document) {
        return of(document.layout() == null ? document : document.withLayout(null), spans(document));
    }

    /** The document that all of some parts make, with their sentences as its layout. */
    public static Document join(List<Part> parts) {
        StringBuilder text = new StringBuilder();
        List<Tuple> facts = new ArrayList<>();
        List<Sentence> layout = new ArrayList<>();
        for (Part part : parts) {
            part.sentences().forEach(span -> layout.add(part.sentence(span, text.length(), List.of())));
            text.append(part.document().text());
            facts.addAll(part.document().facts());
        }
        return parts.get(parts.size() - 1)
                .document()
                .withContents(text.toString(), facts)
                .withLayout(layout);
    }

    /** One of its sentences as it is stored, in a text that has so many characters before this part's. */
    Sentence sentence(Span span, int shift, List<Fact> facts) {
        boolean asWritten = span.wording().length() == span.end() - span.start()
                && document.text().startsWith(span.wording(), span.start());
        return new Sentence(
                shift + span.start(),
                shift + span.end(),
                facts,
                span.headings(),
                asWritten ? null : span.wording(),
                span.row(),
                span.time(),
                span.attribution(),
                null);
    }

    /** Hands on the parts of a stored document, of any size, with the sentences that it was stored with. */
    public static void forEach(Archive archive, DocumentVersion version, Consumer<Part> sink) {
        String fingerprint = requireNonNull(version.document()).fingerprint();
        // A file that an earlier release stored lacks the times that it states.
        StatedTimes stated = new StatedTimes(version.id(), version.id(), Notation.UNSTATED, problem -> {});
        boolean isFile = fingerprint != null && fingerprint.endsWith(" " + version.id());
        forEach(archive.pieces(version, PIECE_CHARACTERS), isFile ? part -> sink.accept(stated.applyTo(part)) : sink);
    }

    /** Hands on the parts of the one document that some pieces make. */
    public static void forEach(Iterator<Document> pieces, Consumer<Part> sink) {
        int number = 0;
        while (pieces.hasNext()) {
            for (Part part : of(pieces.next())) {
                sink.accept(new Part(
                        part.document(), part.sentences(), number, part.last() && !pieces.hasNext(), number > 0));
                number++;
            }
        }
    }

    /** A document's sentences: as its layout has them, or else as its text is read. */
    public static List<Span> spans(Document document) {
        String text = document.text();
        return document.layout() == null
                ? QuotedMail.before(
                        document.time(),
                        TextLayout.read(text, List.of(), document.speaker() != null)
                                .sentences())
                : document.layout().stream()
                        .map(sentence -> new Span(
                                sentence.start(),
                                sentence.end(),
                                Objects.requireNonNullElseGet(
                                        sentence.row() == null ? sentence.wording() : "",
                                        () -> text.substring(sentence.start(), sentence.end())),
                                sentence.headings(),
                                sentence.row(),
                                sentence.time(),
                                sentence.attribution()))
                        .toList();
    }

    /** The text's parts, and then the given facts', which begin in the text's last. */
    public static List<Part> of(Document document, List<Span> sentences) {
        List<Section> sections = Section.cut(document.text(), sentences);
        List<List<Tuple>> groups = groups(document.facts());
        int count = sections.size() + groups.size() - 1;
        List<Part> parts = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            Section section = i < sections.size() ? sections.get(i) : new Section("", List.of(), true);
            List<Tuple> facts = i < sections.size() - 1 ? List.of() : groups.get(i - sections.size() + 1);
            Document share = count == 1 ? document : document.withContents(section.text(), facts);
            parts.add(new Part(share, section.sentences(), i, i == count - 1, i > 0));
        }
        return parts;
    }

    /** The same part of a document that has been changed in all but its contents. */
    public Part with(Document changed) {
        return new Part(changed, sentences, number, last, follows);
    }

    /** With the time that a function gives each sentence. */
    public Part timed(Function<Span, @Nullable Long> times) {
        return new Part(
                document,
                sentences.stream().map(span -> span.at(times.apply(span))).toList(),
                number,
                last,
                follows);
    }

    /** About how many characters it holds. */
    public int size() {
        return document.text().length()
                + document.facts().stream().mapToInt(Part::size).sum();
    }

    /** The local change that stores this part. */
    public Change change(Space space, Stage stage, EncodedDocument encoded) {
        if (!last) {
            return new Change.Part(stage, number, encoded);
        }
        Change.Put put = new Change.Put(space, encoded);
        return number == 0 ? put : new Change.LastPart(stage, number, put);
    }

    private static List<List<Tuple>> groups(List<Tuple> facts) {
        List<List<Tuple>> groups = new ArrayList<>();
        int start = 0;
        int size = 0;
        for (int i = 0; i < facts.size(); i++) {
            if (size >= Section.SIZE) {
                groups.add(facts.subList(start, i));
                start = i;
                size = 0;
            }
            size += size(facts.get(i));
        }
        groups.add(facts.subList(start, facts.size()));
        return groups;
    }

    private static int size(Tuple fact) {
        return fact.subject().text().length()
                + fact.relation().text().length()
                + fact.object().text().length();
    }
}
