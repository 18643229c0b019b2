package dev.engram.machine.internal.search;

import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.passages.Candidates;
import dev.engram.index.internal.passages.Candidates.Candidate;
import dev.engram.index.internal.passages.PassageIndex;
import dev.engram.index.internal.passages.PassageSource;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.StoredPassage;
import dev.engram.index.internal.passages.Vector;
import dev.engram.machine.internal.networks.CrossEncoder;
import dev.engram.machine.internal.networks.Embedder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One search of one space. One thread has it. */
public final class PassageSearch {
    /** So many of the best passages are read again by the cross-encoder. */
    public static final int RERANKED = 20;

    /** A passage that has none of the words must be at least so near in meaning. */
    static final double LEAST_COSINE = 0.2;

    private static final int FEWEST_CANDIDATES = 30;

    /** The reranker sees so many characters of the turn before. */
    private static final int PROMPT = 120;

    /** What a further sentence of a passage loses, so that it comes after other passages that match as well. */
    private static final double REPEAT = 4;

    private static final double ALL_WORDS = 0.999;

    /** A candidate and its score. */
    public record Hit(Candidate candidate, double score) {
        public static final Comparator<Hit> BEST_FIRST =
                Comparator.comparingDouble(Hit::score).reversed();

        public Spot spot() {
            return candidate.spot();
        }
    }

    private final PassageIndex index;
    private final String words;
    private final Order from;
    private final Order upTo;
    private final Fusion fusion = Fusion.shipped();
    private final boolean takesLookAlikes;
    private final Query query;
    private final @Nullable Vector vector;
    private final Map<Long, StoredPassage> texts = new HashMap<>();
    private Signals signals = new Signals(Candidates.NONE);

    public PassageSearch(PassageIndex index, String words, Order upTo) {
        this(index, words, Order.START, upTo, false, () -> PassageNetwork.embedSearch(words));
    }

    /**
     * @param takesLookAlikes whether a passage may have another identifier in the place of one of the words
     * @param meaning is asked only if the space has vectors
     */
    PassageSearch(
            PassageIndex index,
            String words,
            Order from,
            Order upTo,
            boolean takesLookAlikes,
            Supplier<Optional<Vector>> meaning) {
        this.takesLookAlikes = takesLookAlikes;
        boolean hasVectors = index.hasVectors();
        this.index = index;
        this.words = words;
        this.from = from;
        this.upTo = upTo;
        this.query = new Query(words, hasVectors, fusion);
        this.vector = hasVectors && !query.isLiteral() ? meaning.get().orElse(null) : null;
    }

    String words() {
        return words;
    }

    /** For the same words and some more, from a place in history on. Those that are added may have look-alikes. */
    public PassageSearch widened(String more, Order start) {
        return new PassageSearch(index, words + " " + more, start, upTo, true, () -> Optional.ofNullable(vector));
    }

    /** The best first, and the newest among equals. */
    public List<Passage> passages(int limit, boolean rerank) {
        List<Hit> hits = hits(limit, rerank);
        List<Passage> passages = new ArrayList<>();
        for (Hit hit : hits.stream().filter(unrepeated()).limit(limit).toList()) {
            String text = surrounded(hit.candidate());
            List<StoredPassage.Line> lines = matching(hit.spot());
            for (int i = 0; i < lines.size(); i++) {
                double score = hit.score() - (i == 0 ? 0 : REPEAT);
                passages.add(read(hit.spot()).source().passage(lines.get(i).sentence(), text, rounded(score)));
            }
        }
        passages.sort(Comparator.comparingDouble(Passage::score).reversed());
        return List.copyOf(passages.subList(0, Math.min(limit, passages.size())));
    }

    /** Lets through the first of the passages that several records of one entity have word for word. */
    Predicate<Hit> unrepeated() {
        Set<List<String>> seen = new HashSet<>();
        return hit -> {
            StoredPassage passage = read(hit.spot());
            String entity = EntityVersion.entityIdOf(passage.source().document());
            return entity == null
                    || seen.add(Stream.concat(
                                    Stream.of(entity), passage.lines().stream().map(StoredPassage.Line::sentence))
                            .toList());
        };
    }

    /** All the candidates that have something to do with the words, ranked. There may be more than are wanted. */
    public List<Hit> hits(int wanted, boolean rerank) {
        if (query.isEmpty() || wanted < 1) {
            return List.of();
        }
        Candidates candidates = index.find(query.sought(), vector, from, upTo, Math.max(wanted, FEWEST_CANDIDATES));
        signals = new Signals(candidates);
        List<Hit> hits = new ArrayList<>();
        for (Candidate candidate : candidates.all()) {
            if (admits(candidate)) {
                hits.add(new Hit(candidate, fusion.score(signals.of(candidate))));
            }
        }
        hits.sort(Hit.BEST_FIRST);
        return rerank && !query.isLiteral() && Embedder.reads(words) && !hits.isEmpty() ? reranked(hits) : hits;
    }

    /** In the order of {@link Feature}, for a hit of the last call of {@link #hits}. */
    public double[] features(Hit hit) {
        return signals.of(hit.candidate());
    }

    /** The cross-encoder's logit for each hit. */
    public double[] rereading(List<Hit> hits) {
        return CrossEncoder.scores(words, hits.stream().map(this::described).toList());
    }

    public StoredPassage read(Spot spot) {
        return texts.computeIfAbsent(spot.address(), address -> index.read(spot));
    }

    /** The sentence of a hit that matches best, and then any others that have all the words. */
    List<StoredPassage.Line> matching(Spot spot) {
        List<StoredPassage.Line> lines = read(spot).lines();
        // What the headings say too does not tell the sentences apart, and so counts only between equals.
        StoredPassage.Line best = Collections.max(
                lines,
                Comparator.<StoredPassage.Line>comparingDouble(
                                line -> signals.share(spot, 1 << line.number() | Spot.SETTING, 0))
                        .thenComparingDouble(line -> share(spot, line)));
        return Stream.concat(
                        Stream.of(best),
                        lines.stream()
                                .filter(line -> line.number() != best.number()
                                        && signals.share(spot, 1 << line.number(), 1) > ALL_WORDS))
                .toList();
    }

    /** The share of the words that one sentence of a hit has. */
    double share(Spot spot, StoredPassage.Line line) {
        return signals.share(spot, 1 << line.number(), 0);
    }

    /** The share of the very words that a hit has. */
    double exactShare(Spot spot) {
        return signals.share(spot, -1, 1);
    }

    static double rounded(double score) {
        return Math.rint(1e4 * score) / 1e4;
    }

    private boolean admits(Candidate candidate) {
        Spot spot = candidate.spot();
        if (!takesLookAlikes && Query.has(spot, Query.Cue.LOOK_ALIKE) && !Query.has(spot, Query.Cue.CODE)) {
            return false;
        }
        if (query.isIn(spot)) {
            return true;
        }
        boolean replies = spot.isTurn()
                && !candidate.before().isEmpty()
                && candidate.before().get(0).asks()
                && query.isIn(candidate.before().get(0));
        return !query.isLiteral() && (replies || Query.has(spot, Query.Cue.PERIOD) || spot.cosine() >= LEAST_COSINE);
    }

    /** The least liked of those that are read again keeps its score, so none of them falls below one that was not read. */
    private List<Hit> reranked(List<Hit> hits) {
        double[] logits = rereading(hits.subList(0, Math.min(RERANKED, hits.size())));
        double least = Arrays.stream(logits).min().orElseThrow();
        for (int i = 0; i < logits.length; i++) {
            hits.set(
                    i, new Hit(hits.get(i).candidate(), hits.get(i).score() + fusion.reranker() * (logits[i] - least)));
        }
        hits.sort(Hit.BEST_FIRST);
        return hits;
    }

    private String described(Hit hit) {
        StoredPassage passage = read(hit.spot());
        PassageSource source = passage.source();
        String own = Embedder.describe(
                source.title(),
                source.headings(),
                source.speaker(),
                passage.columns().isEmpty() ? passage.wording() : passage.text());
        if (!hit.spot().isTurn() || hit.candidate().before().isEmpty()) {
            return own;
        }
        String before = read(hit.candidate().before().get(0)).wording();
        return before.substring(before.length() <= PROMPT ? 0 : before.lastIndexOf(' ', before.length() - PROMPT) + 1)
                + " " + own;
    }

    private String surrounded(Candidate candidate) {
        if (!candidate.spot().isTurn()) {
            // An edit gives a sentence a time, and so a passage, of its own. It is shown in its paragraph all the same.
            Spot own = candidate.spot();
            return Stream.of(candidate.before(), List.of(own), candidate.after())
                    .flatMap(List::stream)
                    .filter(spot -> spot.equals(own)
                            || (spot.order().time() != own.order().time()
                                    && (spot.end() == own.address() || spot.address() == own.end())))
                    .sorted(Comparator.comparingLong(Spot::address))
                    .map(spot -> read(spot).text())
                    .collect(Collectors.joining(" "));
        }
        return Stream.of(
                        candidate.before().stream().limit(1),
                        Stream.of(candidate.spot()),
                        candidate.after().stream().limit(1))
                .flatMap(spots -> spots)
                .map(this::read)
                .map(turn -> Quote.spoken(turn.source(), turn.text()))
                .collect(Collectors.joining("\n"));
    }
}
