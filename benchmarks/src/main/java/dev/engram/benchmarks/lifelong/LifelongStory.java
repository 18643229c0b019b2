package dev.engram.benchmarks.lifelong;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Times;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Reply;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An endless story, as documents that are a millisecond apart, and questions about its present and its past. */
public final class LifelongStory {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final int REMEMBERED = 1 << 15;

    /** A question and all of its right answers. Without a time, it is about the present. */
    public record Asked(
            String text, List<String> answers, @Nullable Instant asOf) {
        public AskOptions options() {
            return asOf == null ? AskOptions.DEFAULT : AskOptions.DEFAULT.withAsOf(asOf);
        }

        public boolean isAnsweredBy(Reply reply) {
            return reply.answers().size() == answers.size()
                    && reply.answers().stream()
                            .allMatch(given -> answers.stream().anyMatch(given.text()::equalsIgnoreCase));
        }
    }

    /** A uniform sample of the moments so far, each with a question that was settled then. */
    private final List<Asked> past = new ArrayList<>();

    private final World world;
    private final Random sampling;
    private final int sentencesPerDocument;
    private @Nullable String previous;
    private long told;
    private long documents;

    public LifelongStory(Task task, Form form, int sentencesPerDocument, long seed) {
        if (sentencesPerDocument < 1) {
            throw new InvalidInputException("A document has at least one sentence.");
        }
        this.world = task.world(form, new Random(seed));
        this.sampling = new Random(~seed);
        this.sentencesPerDocument = sentencesPerDocument;
    }

    /** Goes on to a total length, as documents that are made when they are asked for. */
    public Iterable<Document> until(long sentences) {
        return () -> new Iterator<>() {
            @Override
            public boolean hasNext() {
                return told < sentences;
            }

            @Override
            public Document next() {
                return document((int) Math.min(sentencesPerDocument, sentences - told));
            }
        };
    }

    /** Every second one is as of a random earlier time. There are none while the story settles none. */
    public List<Asked> questions(int count, long seed) {
        Random choices = new Random(seed);
        List<Asked> questions = new ArrayList<>();
        for (int i = 0; i < count && !past.isEmpty(); i++) {
            questions.add(i % 2 == 0 ? requireNonNull(ask(choices, null)) : past.get(choices.nextInt(past.size())));
        }
        return questions;
    }

    /** A document that opens with a pronoun has its antecedent as context. */
    private Document document(int length) {
        String context = null;
        StringJoiner text = new StringJoiner(" ");
        for (int i = 0; i < length; i++) {
            World.Statement statement = world.next();
            context = i == 0 && statement.followsOn() ? previous : context;
            previous = statement.text();
            text.add(previous);
        }
        Instant time = START.plusMillis(++documents);
        for (int i = 0; i < length; i++) {
            long place = sampling.nextLong(++told);
            Asked asked = place < REMEMBERED ? ask(sampling, time) : null;
            if (asked != null && past.size() < REMEMBERED) {
                past.add(asked);
            } else if (asked != null) {
                past.set((int) place, asked);
            }
        }
        return new Document("story-" + documents, null, text.toString(), Times.micros(time), context, null, List.of());
    }

    private @Nullable Asked ask(Random choices, @Nullable Instant asOf) {
        World.Question question = world.question(choices);
        return question == null ? null : new Asked(question.text(), question.answers(), asOf);
    }
}
