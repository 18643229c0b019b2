package dev.engram.machine.internal.encode.domain;

import dev.engram.index.Fact;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.machine.internal.encode.domain.DomainSchema.Relation;
import dev.engram.machine.internal.encode.domain.Subjects.Choice;
import dev.engram.machine.internal.layers.Logistic;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns sentences into all of their likely facts, each with its probability. Safe for many threads. */
public final class DomainEncoder implements AutoCloseable {
    /** A matrix product's last bits vary with its size, so every block has this many rows. */
    private static final int ROWS = 512;

    /** A document's less probable repeats of a tuple are not stored. */
    private static final float SURE = 0.5f;

    private final DomainSchema schema;
    private final EncoderShape shape;
    private final Weights weights;

    private record Candidate(Span object, double probability) {}

    public DomainEncoder(DomainSchema schema, SavedNetwork part) {
        this.schema = schema;
        this.shape = schema.shape(new Vocabulary(part.vocabulary()));
        this.weights = Weights.readOnly(part.weights());
    }

    public List<EncodedSentences> encode(List<Narrative> narratives) {
        List<Progress> all = new ArrayList<>();
        List<Line> lines = new ArrayList<>();
        List<Progress> owners = new ArrayList<>();
        int rows = 0;
        for (Narrative narrative : narratives) {
            Progress progress = new Progress(narrative.topic());
            all.add(progress);
            for (Line line : Line.of(narrative, schema.labels(), schema.cutsCompounds())) {
                if (rows + 1 + line.size() > ROWS) {
                    read(lines, owners);
                    lines.clear();
                    owners.clear();
                    rows = 0;
                }
                lines.add(line);
                owners.add(progress);
                rows += 1 + line.size();
            }
        }
        if (!lines.isEmpty()) {
            read(lines, owners);
        }
        return all.stream()
                .map(progress -> new EncodedSentences(progress.facts, progress.topic))
                .toList();
    }

    private void read(List<Line> lines, List<Progress> owners) {
        Block block = Block.padded(lines, ROWS);
        float[] objects;
        Subjects subjects;
        try (Pass pass = weights.newPass()) {
            FactNetwork network = new FactNetwork(pass, shape, block, Dropout.NONE);
            objects = network.objects().toFloatArray();
            subjects = network.subjects();
        }
        for (int line = 0; line < lines.size(); line++) {
            Progress progress = owners.get(line);
            List<Fact> facts = new ArrayList<>();
            for (Relation relation : schema.relations()) {
                for (Candidate candidate : candidates(block, line, objects, relation)) {
                    Choice subject = subjects.best(line, candidate.object().first(), progress.topic);
                    if (subject != null) {
                        addFact(subject, relation, lines.get(line), candidate, facts);
                    }
                }
            }
            progress.add(facts);
            Choice topic = subjects.best(line, Block.EDGE, progress.topic);
            progress.topic = topic == null ? null : topic.symbol();
        }
    }

    /** The likely objects of one relation, the likeliest first. Of two that overlap, the less likely is left out. */
    private List<Candidate> candidates(Block block, int line, float[] logits, Relation relation) {
        int longest = schema.longestSpan();
        int size = block.lines().get(line).size();
        double least = Math.log(schema.minConfidence() / (1 - schema.minConfidence()));
        List<Candidate> likely = new ArrayList<>();
        for (int first = 0; first < size; first++) {
            for (int more = 0; more < Math.min(longest, size - first); more++) {
                float logit = logits[(block.row(line, first) * longest + more) * shape.channels() + relation.channel()];
                if (logit >= least) {
                    likely.add(new Candidate(new Span(first, first + more), Logistic.of(logit)));
                }
            }
        }
        likely.sort(Comparator.comparingDouble(Candidate::probability).reversed());
        List<Candidate> kept = new ArrayList<>();
        for (Candidate candidate : likely) {
            if (kept.stream().noneMatch(other -> other.object().overlaps(candidate.object()))) {
                kept.add(candidate);
            }
        }
        return kept;
    }

    private void addFact(Choice subject, Relation relation, Line line, Candidate candidate, List<Fact> facts) {
        Symbol object = line.tokens().symbol(candidate.object());
        double probability = candidate.probability() * subject.probability();
        boolean apart = subject.span() == null || !subject.span().overlaps(candidate.object());
        if (apart
                && probability >= schema.minConfidence()
                && !object.equals(subject.symbol())
                && !object.key().isEmpty()) {
            Tuple tuple = new Tuple(subject.symbol(), Symbol.of(relation.name()), object);
            facts.add(new Fact(tuple, false, Math.round(probability * 10_000) / 10_000f));
        }
    }

    @Override
    public void close() {
        weights.close();
    }

    /** What has been read of one narrative. */
    private static final class Progress {
        final List<List<Fact>> facts = new ArrayList<>();
        final Map<Tuple, Float> stated = new HashMap<>();

        @Nullable
        Symbol topic;

        Progress(@Nullable Symbol topic) {
            this.topic = topic;
        }

        /** A program reads a tuple's latest fact, so a doubtful repeat must not hide a surer statement. */
        void add(List<Fact> ofSentence) {
            Map<Tuple, Fact> kept = new LinkedHashMap<>();
            for (Fact fact : ofSentence) {
                float before = stated.getOrDefault(fact.tuple(), 0f);
                if (fact.confidence() >= Math.min(SURE, before)) {
                    float confidence = Math.max(before, fact.confidence());
                    stated.put(fact.tuple(), confidence);
                    kept.put(fact.tuple(), new Fact(fact.tuple(), false, confidence));
                }
            }
            facts.add(List.copyOf(kept.values()));
        }
    }
}
