package dev.engram.ingest;

import dev.engram.index.Document;
import dev.engram.index.DocumentSummary;
import dev.engram.index.Filter;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.Space;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Note;
import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.index.internal.store.Archive;
import dev.engram.index.internal.store.DocumentVersion;
import dev.engram.index.internal.store.Store;
import dev.engram.ingest.internal.LiveDocuments;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes back wrong facts, and lets old documents go. Both hold on every replica, and in backups, exports and other models. */
public final class Forgetting {
    private static final Duration ROUND = Duration.ofMinutes(1);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    private final Engram engram;
    private final Store store;
    private final Map<String, Instant> swept = new ConcurrentHashMap<>();
    private final ScheduledExecutorService sweeper = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "engram-expiry");
        thread.setDaemon(true);
        return thread;
    });

    Forgetting(Engram engram, Store store) {
        this.engram = engram;
        this.store = store;
    }

    /**
     * Takes a fact back from the sentences that give it now. No answer, search or context has it from them again, and their
     * documents stay as they were written. If its relation is "also called", the two names are kept apart from now on, also where
     * they only look alike.
     *
     * @param document the one to take it from, or null for all
     */
    public Retraction retract(String space, Tuple fact, @Nullable String document) {
        List<Document> notes = new ArrayList<>(engram.inspect(space, view -> {
            List<Document> all = new ArrayList<>(view.retractions(fact, document));
            if (fact.relation().equals(Note.ALSO_CALLED)) {
                all.addAll(view.retractions(new Tuple(fact.object(), fact.relation(), fact.subject()), document));
            }
            return all;
        }));
        int sentences = (int) notes.stream().map(Document::id).distinct().count();
        if (fact.relation().equals(Note.ALSO_CALLED)
                && !fact.subject().equals(fact.object())
                && engram.inspect(space, view -> view.mentions(fact.subject()) && view.mentions(fact.object()))) {
            notes.add(Document.of(Note.apart(fact.subject(), fact.object()), ""));
        }
        return notes.isEmpty()
                ? new Retraction(engram.position(), 0)
                : new Retraction(engram.write(space, notes), Math.max(1, sentences));
    }

    /** Undoes every retraction of a fact. */
    public Deletion restore(String space, Tuple fact) {
        return engram.deleteWhere(space, Filter.NONE.withPrefix(Note.prefixOf(fact)), null);
    }

    /**
     * Lets a space's documents expire, by their own times. Reads leave them out at once, and they are deleted in the background
     * while the store is open. Returns the position.
     *
     * @param age null for never, which is how a space starts
     */
    public String expireAfter(String space, @Nullable Duration age) {
        if (age != null && (age.toSeconds() < 1 || age.compareTo(Limits.AGE) > 0)) {
            throw new InvalidInputException("An age must be from 1 second to " + Limits.AGE.toDays() + " days.");
        }
        // What has expired must not come back with a greater age.
        expiry(space).ifPresent(old -> sweep(space, old));
        String position = age == null
                ? engram.delete(space, List.of(Note.EXPIRY))
                : engram.write(space, List.of(Note.expiry(age)));
        return age == null ? position : engram.covering(List.of(position, sweep(space, age)));
    }

    /** The age at which a space's documents expire, if they do. */
    public Optional<Duration> expiry(String space) {
        if (engram.space(space).isEmpty()) {
            return Optional.empty();
        }
        try (Archive archive = store.archive(space)) {
            return archive.version(Note.EXPIRY).map(DocumentVersion::document).flatMap(Note::age);
        }
    }

    /** A filter that also leaves out what has expired, and is not deleted yet. */
    static Filter unexpired(WholeSpace view, Filter filter) {
        return view.expiry()
                .map(Instant.now()::minus)
                .filter(since -> filter.since() == null || filter.since().isBefore(since))
                .map(filter::withSince)
                .orElse(filter);
    }

    void start() {
        var unused = sweeper.scheduleWithFixedDelay(this::sweepDue, 0, ROUND.toSeconds(), TimeUnit.SECONDS);
    }

    void stop() {
        sweeper.shutdown();
    }

    /** Deletes all that has expired, and the notes of retraction whose sentences are gone, since those hold their documents' ids. */
    void tidy() {
        for (Space space : engram.spaces()) {
            expiry(space.name()).ifPresent(age -> sweep(space.name(), age));
            List<String> spent =
                    hasRetractions(space.name()) ? engram.inspect(space.name(), WholeSpace::spentNotes) : List.of();
            if (!spent.isEmpty()) {
                engram.delete(space.name(), spent);
            }
        }
    }

    /** The ids of some documents' retractions, which go with them: what is written under such an id later is news. */
    static Stream<String> notesOf(LiveDocuments documents, Set<String> ids) {
        return documents.starting(Note.RETRACTED).stream()
                .filter(note -> ids.contains(Note.Retraction.read(note).document()))
                .map(DocumentSummary::id);
    }

    private boolean hasRetractions(String space) {
        try (LiveDocuments documents = new LiveDocuments(store, space)) {
            return !documents.starting(Note.RETRACTED).isEmpty();
        }
    }

    /** A sweep reads every id of its space, so the greater the age, the rarer. One that fails is tried again, and reads do not wait for it. */
    private void sweepDue() {
        try {
            // A node that is behind may not have heard that the age was raised.
            for (Space space : engram.isReady() && !store.isReadOnly() ? engram.spaces() : List.<Space>of()) {
                String name = space.name();
                expiry(name)
                        .filter(age -> swept.getOrDefault(name, Instant.EPOCH)
                                .plus(Collections.min(List.of(age.dividedBy(100), LONGEST_PAUSE)))
                                .isBefore(Instant.now()))
                        .ifPresent(age -> sweep(name, age));
            }
        } catch (RuntimeException e) {
            System.getLogger(Forgetting.class.getName())
                    .log(
                            sweeper.isShutdown() ? System.Logger.Level.DEBUG : System.Logger.Level.WARNING,
                            "Expired documents were not deleted: " + e.getMessage());
        }
    }

    private String sweep(String space, Duration age) {
        Instant now = Instant.now();
        String position = engram.deleteWhere(space, Filter.NONE, now.minus(age)).position();
        swept.put(space, now);
        return position;
    }
}
