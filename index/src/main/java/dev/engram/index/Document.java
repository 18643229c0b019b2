package dev.engram.index;

import dev.engram.index.internal.Internal;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.Note;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.TableRow;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The unit of writing. Its constructor throws {@link InvalidInputException} for what is past the limits.
 *
 * @param id unique within its space: writing it again replaces the document
 * @param text empty if the document has only given facts
 * @param time in microseconds since the epoch; without one, the document gets the time of writing
 * @param context the sentence before the text, which gives no facts itself
 * @param speaker who "I", "me" and "my" stand for
 * @param thread joins the turns of one conversation, which then surround each other in a search
 * @param metadata comes back as given, and can be filtered by
 * @param facts given facts, which skip the encoder and come after the text's in order
 * @param layout where the text's sentences are, without facts, if that is known, as of a file with markup; else they
 *     are found in the text
 * @param fingerprint what it was read from, by which reading that again can tell whether it has changed
 */
public record Document(
        String id,
        @Nullable String title,
        String text,
        @Nullable Long time,
        @Nullable String context,
        @Nullable String speaker,
        @Nullable String thread,
        Metadata metadata,
        List<Tuple> facts,
        @Internal @Nullable List<Sentence> layout,
        @Internal @Nullable String fingerprint) {
    @Internal
    public Document {
        Limits.checkId(id);
        if (Note.is(id) && !(text.isEmpty() && facts.isEmpty())) {
            throw new InvalidInputException("An id that starts with " + Note.PREFIX + " is Engram's own.");
        }
        Limits.checkText("\"title\"", title, Limits.HEADING);
        Limits.checkText("\"text\"", text, Limits.TEXT);
        Limits.checkTime(time);
        Limits.checkText("The fingerprint", fingerprint, Limits.HEADING);
        Limits.checkText("\"context\"", context, Limits.HEADING);
        Limits.checkText("\"speaker\"", speaker, Limits.HEADING);
        Limits.checkText("\"thread\"", thread, Limits.ID);
        thread = thread == null || thread.isEmpty() ? null : thread;
        if (facts.size() > Limits.GIVEN_FACTS) {
            throw new InvalidInputException(
                    "\"facts\" has " + facts.size() + " facts, and the limit is " + Limits.GIVEN_FACTS);
        }
        facts = List.copyOf(facts);
        for (Tuple fact : facts) {
            checkGiven(fact.subject());
            checkGiven(fact.relation());
            checkGiven(fact.object());
        }
        if (layout != null) {
            layout = List.copyOf(layout);
            Sentence.checkPlaces(layout, id, text);
            layout.forEach(sentence -> checkVersion(id, sentence.row()));
        }
    }

    /** Of no thread, and without metadata. */
    public Document(
            String id,
            @Nullable String title,
            String text,
            @Nullable Long time,
            @Nullable String context,
            @Nullable String speaker,
            List<Tuple> facts) {
        this(id, title, text, time, context, speaker, null, Metadata.NONE, facts, null, null);
    }

    /** Text alone, whose facts count from the time of writing. */
    public static Document of(String id, String text) {
        return new Document(id, null, text, null, null, null, List.of());
    }

    /** The same contents under another id. */
    public Document withId(String id) {
        return new Document(id, title, text, time, context, speaker, thread, metadata, facts, layout, fingerprint);
    }

    /** As {@link #at}, in microseconds since the epoch. Null leaves it to the time of writing. */
    public Document withTime(@Nullable Long time) {
        return new Document(id, title, text, time, context, speaker, thread, metadata, facts, layout, fingerprint);
    }

    /** With the time that its facts count from. */
    public Document at(Instant time) {
        return withTime(Times.micros(time));
    }

    /** With who "I", "me" and "my" stand for. */
    public Document withSpeaker(@Nullable String speaker) {
        return new Document(id, title, text, time, context, speaker, thread, metadata, facts, layout, fingerprint);
    }

    /** As a turn of a conversation. */
    public Document withThread(@Nullable String thread) {
        return new Document(id, title, text, time, context, speaker, thread, metadata, facts, layout, fingerprint);
    }

    /** With this in place of the metadata that it has. */
    public Document withMetadata(Metadata metadata) {
        return new Document(id, title, text, time, context, speaker, thread, metadata, facts, layout, fingerprint);
    }

    @Internal
    public Document withLayout(@Nullable List<Sentence> layout) {
        return new Document(id, title, text, time, context, speaker, thread, metadata, facts, layout, fingerprint);
    }

    @Internal
    public Document withFingerprint(@Nullable String fingerprint) {
        return new Document(id, title, text, time, context, speaker, thread, metadata, facts, layout, fingerprint);
    }

    /** The same document with other contents, as for one of its parts. */
    @Internal
    public Document withContents(String text, List<Tuple> facts) {
        return new Document(id, title, text, time, context, speaker, thread, metadata, facts, null, fingerprint);
    }

    private static void checkGiven(Symbol symbol) {
        Limits.checkText("A symbol in \"facts\"", symbol.text(), Limits.SYMBOL);
        if (symbol.key().isEmpty()) {
            throw new InvalidInputException("A symbol in \"facts\" is empty");
        }
    }

    /** Or deleting the entity would leave this version of it. */
    private static void checkVersion(String id, @Nullable TableRow row) {
        if (row != null && row.version() != null && !row.version().entityId().equals(EntityVersion.entityIdOf(id))) {
            throw new InvalidInputException(
                    "A version of " + row.version().entityId() + " must keep the id that it was exported with");
        }
    }
}
