package dev.engram.training.internal.domain;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import dev.engram.machine.internal.encode.domain.DomainEncoder;
import dev.engram.machine.internal.encode.domain.DomainSchema;
import dev.engram.machine.internal.encode.domain.Referent;
import dev.engram.machine.internal.layers.Batches;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.plan.domain.DomainProgrammer;
import dev.engram.machine.internal.plan.domain.FrameNetwork;
import dev.engram.machine.internal.skills.DomainSkill;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.pairs.Outcome;
import dev.engram.training.internal.pairs.Score;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Learns an encoder and a programmer from documents, and from questions about them with their answers. */
public final class DomainLearner {
    /** Training holds all of them in memory. */
    private static final int MAX_SENTENCES = 200_000;

    private static final int MIN_LESSONS = 5;

    /** Hyphenated words are cut if that makes this share of the pairs usable. */
    private static final double WORTH_CUTTING = 0.005;

    /** Spans are one token longer than this share of the subjects and objects need, and at least {@link #MIN_SPAN}. */
    private static final double SPANS_COVERED = 0.995;

    private static final int MIN_SPAN = 6;

    /** A word gets a vector of its own if one in so many sentences has it, and at least three do. */
    private static final int SENTENCES_A_WORD = 1500;

    private static final int DOCUMENTS_AT_ONCE = 1000;
    private static final int TAUGHT_SCORED = 500;

    private final List<Narrative> documents;
    private final SplittableRandom random;
    private final Consumer<String> progress;

    /** Refuses documents that are empty or too long. They come oldest first. */
    public DomainLearner(List<Narrative> documents, long seed, Consumer<String> progress) {
        long sentences = documents.stream()
                .mapToLong(document -> document.sentences().size())
                .sum();
        if (sentences == 0) {
            throw new InvalidInputException(
                    "No question has a story or documents with text, so there is nothing to read.");
        }
        if (sentences > MAX_SENTENCES) {
            throw new InvalidInputException(
                    "The documents have " + sentences + " sentences, and training reads at most " + MAX_SENTENCES
                            + ". Give it those that the questions are about; the model can then read any number.");
        }
        this.documents = documents;
        this.random = new SplittableRandom(seed);
        this.progress = progress;
    }

    /**
     * Adds the entries of a {@link DomainSkill} to a file.
     *
     * @throws EngramException if too few pairs can be used
     */
    public Outcome learn(List<Example> taught, List<Example> heldOut, ModelFile file) {
        Grounding grounding = ground(taught);
        report(grounding, taught.size());
        SentenceIndex index = grounding.index();
        Vocabulary features = FrameNetwork.vocabulary(
                grounding.usable().stream().map(pair -> pair.forward().frame()).toList());
        List<DomainLesson> lessons = Orientation.choose(grounding.usable(), features, random);
        List<Solved> solved = Grouping.solve(index, lessons);
        Wordings wordings = new Wordings(solved);
        DomainSettings settings = DomainSettings.of(lessons.size());
        DomainSchema draft = new DomainSchema(
                wordings.relations(),
                longestSpan(index, lessons),
                index.cutsCompounds(),
                labels(index, lessons),
                settings.minConfidence());
        progress.accept("The questions ask for "
                + draft.relations().stream().map(DomainSchema.Relation::name).collect(Collectors.joining(", ")));

        Vocabulary words = new Vocabulary(index.tokensInAtLeast(Math.max(3, index.size() / SENTENCES_A_WORD)));
        SavedNetwork encoder = new EncoderTeaching(index, draft.shape(words), settings, random).teach(solved, progress);
        progress.accept("Teaching the programmer");
        SavedNetwork frames = new FrameTeaching(wordings, features, index.tokensInAtLeast(2), random).teach(solved);
        SavedNetwork names = NameTeaching.teach(lessons, wordings.words(), random);

        progress.accept("Reading the documents, to score the model");
        FactTable facts = encode(draft, encoder);
        DomainSchema schema = Replacement.learn(draft, solved, facts);
        file.put(DomainSkill.SCHEMA, schema)
                .put(DomainSkill.SETTINGS, settings)
                .putPart(DomainSkill.ENCODER, encoder)
                .putPart(DomainSkill.NAMES, names)
                .putPart(DomainSkill.FRAMES, frames);
        try (DomainProgrammer programmer = new DomainProgrammer(schema, names, frames)) {
            return new Outcome(
                    lessons.size(),
                    Score.of(
                                    taught.subList(0, Math.min(taught.size(), TAUGHT_SCORED)),
                                    pair -> programmer.solve(pair.question(), facts, Order.END, 0))
                            .f1(),
                    Score.of(heldOut, pair -> programmer.solve(pair.question(), facts, Order.END, 0)));
        }
    }

    /** Keeps hyphenated words whole, as identifiers must be, unless the answers show that their parts matter. */
    private Grounding ground(List<Example> pairs) {
        Grounding whole = new Grounding(new SentenceIndex(documents, false), pairs);
        double needed = whole.usable().size() + Math.max(2, WORTH_CUTTING * pairs.size());
        if (needed > pairs.size()) {
            return whole;
        }
        Grounding cut = new Grounding(new SentenceIndex(documents, true), pairs);
        return cut.usable().size() >= needed ? cut : whole;
    }

    private void report(Grounding grounding, int pairs) {
        int usable = grounding.usable().size();
        progress.accept(usable + " of the " + pairs + " pairs can be used");
        grounding.reasons().forEach(reason -> progress.accept("  " + reason));
        if (usable < MIN_LESSONS) {
            throw new EngramException("Nothing was learned: " + usable + " of " + pairs
                    + " pairs can be used, and training needs " + MIN_LESSONS + ". A pair needs a sentence that has its"
                    + " name and one of its answers: in its words, as its title, heading or speaker, or as a pronoun.");
        }
    }

    private static int longestSpan(SentenceIndex index, List<DomainLesson> lessons) {
        List<Integer> lengths = new ArrayList<>();
        for (DomainLesson lesson : lessons) {
            for (Statement statement : lesson.statements()) {
                int subject = index.isLabel(statement.subject()) ? 0 : index.length(statement.subject());
                lengths.add(Math.max(subject, index.length(statement.object())));
            }
        }
        lengths.sort(null);
        int needed = lengths.get((int) (SPANS_COVERED * lengths.size()));
        return Math.min(DomainSchema.MAX_SPAN, Math.max(MIN_SPAN, needed + 1));
    }

    /** The kinds of label that some subject is. */
    private static List<Referent> labels(SentenceIndex index, List<DomainLesson> lessons) {
        Set<Referent> labels = EnumSet.noneOf(Referent.class);
        for (DomainLesson lesson : lessons) {
            for (Statement statement : lesson.statements()) {
                Referent label = index.line(statement.lines().get(0)).label(statement.subject());
                if (label != null) {
                    labels.add(label);
                }
            }
        }
        return List.copyOf(labels);
    }

    private FactTable encode(DomainSchema schema, SavedNetwork part) {
        FactTable facts = new FactTable();
        try (DomainEncoder encoder = new DomainEncoder(schema, part)) {
            for (List<Narrative> lot : Batches.of(documents, DOCUMENTS_AT_ONCE)) {
                encoder.encode(lot).forEach(facts::addAll);
            }
        }
        return facts;
    }
}
