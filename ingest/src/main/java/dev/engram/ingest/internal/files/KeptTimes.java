package dev.engram.ingest.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.engram.index.Document;
import dev.engram.index.Times;
import dev.engram.index.Tuple;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.text.Span;
import dev.engram.machine.internal.search.SoftLists;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.jspecify.annotations.Nullable;

/**
 * The times of the sentences of a file's stored version, for its next version. What did not change is no news, and neither
 * is a sentence in which only a misspelt word was mended. A table is one thing, so its rows take their document's time.
 */
public final class KeptTimes {
    /** A word that can be told to be misspelt. Another name or number is news. */
    private static final Pattern PLAIN_WORD = Pattern.compile("(?<![\\w'’-])[a-z]{3,24}(?![\\w'’-])");

    /** Typos are looked for among so many sentences, from the start. */
    private static final int PROOFREAD = 20_000;

    private static final long CLOCK_SLACK = TimeUnit.MINUTES.toMicros(5);

    private record Misspelt(String word, long time) {}

    /** By a digest of the words, since a log can have millions of lines. A line that it repeats has several times. */
    private final Map<UUID, List<Long>> times = new HashMap<>();

    /** By the sentence with a gap for the word. */
    private final Map<UUID, Misspelt> typos = new HashMap<>();

    private final Map<UUID, Integer> used = new HashMap<>();
    private final long now = Times.micros(Instant.now());
    private List<Tuple> facts = List.of();
    private @Nullable Long documentTime;

    /** Takes the stored version's pieces, in order. */
    public void remember(Document piece) {
        documentTime = requireNonNull(piece.time());
        facts = piece.facts();
        for (Span span : Part.spans(piece)) {
            long time = span.time() == null ? documentTime : span.time();
            // It was stated, and if it no longer is, the sentence must not stay hidden.
            if (time > now + CLOCK_SLACK) {
                continue;
            }
            String words = words(piece, span);
            times.computeIfAbsent(key(words), unseen -> new ArrayList<>(1)).add(time);
            if (times.size() <= PROOFREAD && !span.wording().isEmpty()) {
                PLAIN_WORD
                        .matcher(words)
                        .results()
                        .filter(word -> !SoftLists.isKnown(word.group()))
                        .forEach(word -> typos.put(gapped(words, word), new Misspelt(word.group(), time)));
            }
        }
    }

    public boolean isEmpty() {
        return documentTime == null;
    }

    /** The stored version's, if there is one. */
    @Nullable
    Long documentTime() {
        return documentTime;
    }

    /** Takes the next version's parts, in order. A time that a sentence or its document states wins. */
    public Part applyTo(Part part) {
        Document document = part.document();
        if (document.time() != null) {
            return part;
        }
        Part timed = part.timed(
                span -> span.time() != null || span.row() != null ? span.time() : earlier(words(document, span)));
        boolean keepsFacts = part.number() == 0 && part.last() && !facts.isEmpty() && facts.equals(document.facts());
        // Given facts have only their document's time. So that stays, and each new sentence gets its own.
        return keepsFacts && documentTime != null && documentTime <= now
                ? timed.timed(span -> Objects.requireNonNullElse(span.time(), now))
                        .with(document.withTime(documentTime))
                : timed;
    }

    private @Nullable Long earlier(String words) {
        UUID key = key(words);
        List<Long> known = times.get(key);
        if (known != null) {
            int seen = used.merge(key, 1, Integer::sum);
            return seen <= known.size() ? known.get(seen - 1) : null;
        }
        for (Matcher word = PLAIN_WORD.matcher(typos.isEmpty() ? "" : words); word.find(); ) {
            Misspelt old = typos.get(gapped(words, word));
            if (old != null && SoftLists.isKnown(word.group()) && isOneSlip(old.word(), word.group())) {
                return old.time();
            }
        }
        return null;
    }

    private static boolean isOneSlip(String typed, String meant) {
        return new CharacterRunAutomaton(new LevenshteinAutomata(meant, true).toAutomaton(1)).run(typed);
    }

    /** Wrapping lines anew changes nothing. */
    private static String words(Document document, Span span) {
        return span.wording().isEmpty() ? document.text().substring(span.start(), span.end()) : span.wording();
    }

    private static UUID gapped(String words, MatchResult word) {
        return key(words.substring(0, word.start()) + "\0" + words.substring(word.end()));
    }

    private static UUID key(String words) {
        return UUID.nameUUIDFromBytes(words.getBytes(UTF_8));
    }
}
