package dev.engram.machine.internal.plan.names;

import ai.djl.nn.Activation;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.LinkedName;
import dev.engram.machine.internal.layers.Memo;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.program.Quantity;
import dev.engram.machine.internal.questions.Mentions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Links the names of questions. Safe for many threads. */
public final class Linker implements AutoCloseable {
    /** A question is read with so many names at most. */
    public static final int MOST_NAMES = 3;

    private static final int CANDIDATES = 5;
    private static final int LINKINGS = 8;

    /** A span that is no symbol must be so probably a name, for like symbols to be looked for. */
    private static final double WORTH_A_SEARCH = 0.15;

    /** How sure a link is to the one symbol that is like a name, and to one of several. */
    private static final double ONE_ALIKE = 0.9;

    private static final double SEVERAL_ALIKE = 0.7;
    private static final int MOST_ALIKE = 5;

    /** No name is so sure that a program could not leave it out, as a last guess. */
    private static final double LEAST_DOUBT = 1e-3;

    private final Vocabulary vocabulary;
    private final Weights weights;
    private final boolean pretrained;

    /** Questions that differ only in words that the network cannot tell apart have the same chances. */
    private final Memo<NameInput.Outline, float[]> remembered = new Memo<>(2000);

    /** A span, how probably it is a name, and what it can be linked to. */
    private record Candidate(Span span, double probability, List<LinkedName> links) {}

    private record Taken(Candidate candidate, LinkedName link) {}

    public Linker(SavedNetwork part, boolean pretrained) {
        this.vocabulary = new Vocabulary(part.vocabulary());
        this.weights = Weights.readOnly(part.weights());
        this.pretrained = pretrained;
    }

    /**
     * The few most probable linkings, the best first.
     *
     * @param resembling gives the symbols that are most like a name
     */
    public List<Linking> link(Mentions question, Function<Symbol, List<Symbol>> resembling) {
        List<Candidate> candidates = probabilities(question).entrySet().stream()
                .sorted(Map.Entry.<Span, Double>comparingByValue().reversed())
                .limit(CANDIDATES)
                .map(entry ->
                        new Candidate(entry.getKey(), entry.getValue(), links(question, entry.getKey(), resembling)))
                .sorted(Comparator.comparingInt(candidate -> candidate.span().first()))
                .toList();
        return choices(candidates).stream()
                .filter(taken -> !taken.isEmpty())
                .map(taken -> linking(question, taken, candidates))
                .sorted(Comparator.comparingDouble(Linking::probability).reversed())
                .limit(LINKINGS)
                .toList();
    }

    private Map<Span, Double> probabilities(Mentions question) {
        Map<Span, Double> probabilities = new LinkedHashMap<>();
        question.marked().forEach(span -> probabilities.put(span, 1.0));
        NameInput sight = NameInput.of(question, question.symbols().keySet());
        if (sight.spans().isEmpty()) {
            return probabilities;
        }
        float[] chances = remembered.get(
                sight.outline(word -> pretrained || vocabulary.id(word) != Vocabulary.UNKNOWN),
                unused -> chances(sight));
        for (int i = 0; i < chances.length; i++) {
            Span span = sight.spans().get(i);
            if ((chances[i] >= WORTH_A_SEARCH || sight.known().contains(span))
                    && question.marked().stream().noneMatch(span::overlaps)) {
                probabilities.put(span, (double) chances[i]);
            }
        }
        return probabilities;
    }

    private float[] chances(NameInput sight) {
        try (Pass pass = weights.newPass()) {
            return Activation.sigmoid(NameNetwork.logits(pass, vocabulary, pretrained, List.of(sight), Noise.NONE))
                    .toFloatArray();
        }
    }

    private static List<LinkedName> links(Mentions question, Span span, Function<Symbol, List<Symbol>> resembling) {
        Symbol written = question.written(span);
        Symbol exact = question.symbols().getOrDefault(span, Quantity.of(written) == null ? null : written);
        if (exact != null) {
            return List.of(new LinkedName(written.text(), exact.text(), true, List.of()));
        }
        if (Word.keys(Word.split(written.text())).stream().allMatch(Terms::isFunctionWord)) {
            return List.of();
        }
        List<String> alike = resembling.apply(written).stream()
                .limit(MOST_ALIKE)
                .map(Symbol::text)
                .toList();
        return alike.stream()
                .map(symbol -> new LinkedName(
                        written.text(),
                        symbol,
                        false,
                        alike.stream().filter(other -> !other.equals(symbol)).toList()))
                .toList();
    }

    /** Each way to take candidates that do not overlap. */
    private static List<List<Taken>> choices(List<Candidate> candidates) {
        List<List<Taken>> choices = new ArrayList<>(List.of(List.of()));
        for (Candidate candidate : candidates) {
            for (List<Taken> before : List.copyOf(choices)) {
                if (before.size() < MOST_NAMES && !overlaps(before, candidate)) {
                    candidate
                            .links()
                            .forEach(link ->
                                    choices.add(Stream.concat(before.stream(), Stream.of(new Taken(candidate, link)))
                                            .toList()));
                }
            }
        }
        return choices;
    }

    private static Linking linking(Mentions question, List<Taken> taken, List<Candidate> candidates) {
        double probability = 1;
        for (Taken one : taken) {
            LinkedName link = one.link();
            probability *= one.candidate().probability()
                    * (link.exact() ? 1 : link.others().isEmpty() ? ONE_ALIKE : SEVERAL_ALIKE);
        }
        for (Candidate other : candidates) {
            probability *= overlaps(taken, other) ? 1 : Math.max(LEAST_DOUBT, 1 - other.probability());
        }
        return new Linking(
                question.wording(
                        taken.stream().map(one -> one.candidate().span()).toList()),
                taken.stream().map(Taken::link).toList(),
                probability);
    }

    private static boolean overlaps(List<Taken> taken, Candidate candidate) {
        return taken.stream().anyMatch(one -> one.candidate().span().overlaps(candidate.span()));
    }

    @Override
    public void close() {
        weights.close();
    }
}
