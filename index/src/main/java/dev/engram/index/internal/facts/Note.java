package dev.engram.index.internal.facts;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.Limits;
import dev.engram.index.Metadata;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a user has told a space besides its documents: that a fact is wrong, or that documents expire. A note is stored as a document
 * without text, so it reaches replicas, backups, exports and other models as documents do. Lists, counts and deletes by filters pass
 * it over. It holds none of a document's words.
 */
public final class Note {
    /** The relation of every fact that gives another name, however its sentence puts that. */
    public static final Symbol ALSO_CALLED = Symbol.of("also called");

    public static final String PREFIX = Limits.OWN_IDS;
    public static final String RETRACTED = PREFIX + "retracted/";
    public static final String EXPIRY = PREFIX + "expiry";

    private Note() {}

    /**
     * That one sentence does not give a fact.
     *
     * @param sentence its {@link #digest}
     * @param fact the fact's {@link #prefixOf prefix}
     * @param ends the digest of {@linkplain Note#ends its ends}
     * @param start the index of the first {@code char} of the words that stand for it
     */
    public record Retraction(String document, String sentence, String fact, String ends, int start, int end) {
        public Document write() {
            return Note.document(
                    fact + digest(document + "\n" + sentence),
                    Map.of("document", document, "sentence", sentence, "ends", ends, "start", start, "end", end));
        }

        public static Retraction read(DocumentSummary note) {
            JsonNode json = note.metadata().toJson();
            return new Retraction(
                    json.path("document").asText(),
                    json.path("sentence").asText(),
                    note.id().substring(0, note.id().lastIndexOf('/') + 1),
                    json.path("ends").asText(),
                    json.path("start").asInt(),
                    json.path("end").asInt());
        }
    }

    public static String ends(Tuple fact) {
        return digest(fact.subject().key() + "\n" + fact.object().key());
    }

    public static boolean is(String id) {
        return id.startsWith(PREFIX);
    }

    /** What the ids of a fact's retractions start with. A link between two names is the same from either end. */
    public static String prefixOf(Tuple fact) {
        Stream<String> ends = Stream.of(fact.subject().key(), fact.object().key());
        return RETRACTED
                + digest(fact.relation().key() + "\n"
                        + (fact.relation().equals(ALSO_CALLED) ? ends.sorted() : ends)
                                .collect(Collectors.joining("\n")))
                + "/";
    }

    /** The id of the note that two names are of different things, whatever is said or implied. */
    public static String apart(Symbol one, Symbol other) {
        return prefixOf(new Tuple(one, ALSO_CALLED, other)) + "apart";
    }

    public static Document expiry(Duration age) {
        return Note.document(EXPIRY, Map.of("seconds", age.toSeconds()));
    }

    public static Optional<Duration> age(DocumentSummary expiry) {
        long seconds = expiry.metadata().toJson().path("seconds").asLong();
        return seconds > 0 && seconds <= Limits.AGE.toSeconds()
                ? Optional.of(Duration.ofSeconds(seconds))
                : Optional.empty();
    }

    public static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }

    private static Document document(String id, Map<String, ?> fields) {
        return Document.of(id, "").withMetadata(Metadata.of(new TreeMap<>(fields)));
    }
}
