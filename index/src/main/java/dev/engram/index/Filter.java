package dev.engram.index;

import dev.engram.index.internal.Internal;
import dev.engram.index.internal.facts.Note;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Narrows a read or a delete to the documents that meet all of some conditions. A read then goes as if the space had no
 * others. Start from {@link #NONE}: each {@code with} method returns a changed copy.
 *
 * @param speaker matched as a name is, without regard to case
 * @param prefix what the id starts with; empty for any
 * @param since the earliest time, inclusive
 * @param where each is {@code key=value}, which the metadata must have
 */
public record Filter(
        @Nullable String speaker,
        @Nullable String thread,
        String prefix,
        @Nullable Instant since,
        List<String> where) {
    /** Lets every document through. */
    public static final Filter NONE = new Filter(null, null, "", null, List.of());

    private static final int CONDITIONS = 256;

    /** An empty speaker or thread is refused: it is a variable that was not set more often than a wish for nothing. */
    public Filter {
        if ((speaker != null && speaker.isBlank()) || (thread != null && thread.isEmpty())) {
            throw new InvalidInputException("A filter's speaker or thread is empty.");
        }
        where = List.copyOf(where);
        if (where.size() > CONDITIONS) {
            throw new InvalidInputException("A filter may ask for " + CONDITIONS + " values of the metadata.");
        }
        if (where.stream().anyMatch(condition -> condition.indexOf('=') < 1)) {
            throw new InvalidInputException("A condition on the metadata is written key=value, as in team=atlas.");
        }
    }

    public Filter withSpeaker(@Nullable String speaker) {
        return new Filter(speaker, thread, prefix, since, where);
    }

    public Filter withThread(@Nullable String thread) {
        return new Filter(speaker, thread, prefix, since, where);
    }

    public Filter withPrefix(String prefix) {
        return new Filter(speaker, thread, prefix, since, where);
    }

    public Filter withSince(@Nullable Instant since) {
        return new Filter(speaker, thread, prefix, since, where);
    }

    /**
     * One more value that the metadata must have. A list has each of its items, a number or a boolean is matched as JSON
     * writes it, and {@code a.b} is the key {@code b} inside {@code a}.
     */
    public Filter withWhere(String key, String value) {
        return new Filter(
                speaker,
                thread,
                prefix,
                since,
                Stream.concat(where.stream(), Stream.of(key + "=" + value)).toList());
    }

    /** Whether a document meets every condition, by its own time. */
    @Internal
    public boolean admits(DocumentSummary document) {
        return (since == null || document.time() >= Times.micros(since))
                && document.id().startsWith(prefix)
                && (Note.is(prefix) || !Note.is(document.id()))
                && (thread == null || thread.equals(document.thread()))
                && (speaker == null
                        || (document.speaker() != null && Symbol.of(speaker).equals(Symbol.of(document.speaker()))))
                && (where.isEmpty() || document.metadata().labels().containsAll(where));
    }
}
