package dev.engram.training.internal.domain;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.encode.domain.Line;
import dev.engram.machine.internal.encode.domain.Referent;
import dev.engram.machine.internal.encode.domain.Subject;
import dev.engram.machine.internal.encode.domain.Tokens;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The sentences that training reads, numbered oldest first, and where each name occurs in them. For one thread. */
final class SentenceIndex {
    /** A pronoun is taken to point at most so many sentences back. */
    private static final int REACH = 4;

    private final boolean cutsCompounds;
    private final List<Line> lines = new ArrayList<>();
    private final List<Integer> documentOfLine = new ArrayList<>();
    private final Map<String, List<Integer>> linesByToken = new HashMap<>();
    private final Map<Symbol, List<Integer>> linesByLabel = new HashMap<>();
    private final Map<Symbol, int[]> linesAbout = new HashMap<>();
    private final Map<Symbol, int[]> linesMentioning = new HashMap<>();
    private final Map<Symbol, Tokens> spellings = new HashMap<>();

    SentenceIndex(List<Narrative> documents, boolean cutsCompounds) {
        this.cutsCompounds = cutsCompounds;
        for (int i = 0; i < documents.size(); i++) {

            for (Line line : Line.of(documents.get(i), List.of(Referent.values()), cutsCompounds)) {
                add(line, i);
            }
        }
    }

    boolean cutsCompounds() {
        return cutsCompounds;
    }

    Line line(int number) {
        return lines.get(number);
    }

    boolean shareDocument(int line, int other) {
        return documentOfLine.get(line).equals(documentOfLine.get(other));
    }

    boolean isLabel(Symbol name) {
        return linesByLabel.containsKey(name);
    }

    /** The tokens that so many sentences hold, in alphabetical order. */
    List<String> tokensInAtLeast(int sentences) {
        return linesByToken.entrySet().stream()
                .filter(entry -> entry.getValue().size() >= sentences)
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    int size() {
        return lines.size();
    }

    boolean has(Symbol name) {
        return isLabel(name) || mentioning(name).findAny().isPresent();
    }

    /** In tokens. */
    int length(Symbol name) {
        return spelling(name).size();
    }

    List<Span> spans(int line, Symbol name) {
        return lines.get(line).tokens().find(spelling(name));
    }

    /** The lines that spell a name. */
    private IntStream mentioning(Symbol name) {
        return candidates(name).stream()
                .mapToInt(Integer::intValue)
                .filter(line -> !spans(line, name).isEmpty());
    }

    /** The lines that may have a fact that a hop from a name would cross. */
    int[] rivals(Symbol name, Direction direction) {
        return direction == Direction.FORWARD
                ? linesAbout.computeIfAbsent(name, key -> about(key).toArray())
                : linesMentioning.computeIfAbsent(name, key -> mentioning(key).toArray());
    }

    /** The lines that can have a name as their subject. */
    private IntStream about(Symbol name) {
        IntStream labelled = linesByLabel.getOrDefault(name, List.of()).stream().mapToInt(Integer::intValue);
        IntStream following = mentioning(name)
                .flatMap(line -> IntStream.rangeClosed(line, Math.min(line + REACH, lines.size() - 1))
                        .filter(later -> shareDocument(line, later)));
        return IntStream.concat(labelled, following).sorted().distinct();
    }

    /** The lines that spell the object and can have the subject. It starts from the rarer of the two. */
    IntStream joining(Symbol subject, Symbol object) {
        int ofSubject = linesByLabel.getOrDefault(subject, List.of()).size()
                + candidates(subject).size();
        return candidates(object).size() < ofSubject
                ? mentioning(object).filter(line -> subject(line, subject, true) != null)
                : about(subject).filter(line -> !spans(line, object).isEmpty());
    }

    /**
     * How a line can have a name as its subject, or null if it cannot.
     *
     * @param labelled false to read it as if it had no title, heading or speaker
     */
    @Nullable
    Subject subject(int number, Symbol name, boolean labelled) {
        Referent label = labelled ? lines.get(number).label(name) : null;
        if (label != null) {
            return Subject.of(label);
        }
        List<Span> spans = spans(number, name);

        if (!spans.isEmpty()) {
            return new Subject(null, spans);
        }
        return antecedent(number, name) < 0 ? null : Subject.of(Referent.TOPIC);
    }

    /** The nearest earlier line that spells a name, or -1 if a pronoun could reach none. */
    int antecedent(int line, Symbol name) {
        for (int earlier = line - 1; earlier >= Math.max(0, line - REACH) && shareDocument(earlier, line); earlier--) {
            if (!spans(earlier, name).isEmpty()) {
                return earlier;
            }
        }
        return -1;
    }

    private Tokens spelling(Symbol name) {
        return spellings.computeIfAbsent(name, key -> Tokens.of(key.text(), cutsCompounds));
    }

    /** The lines with a name's rarest token. */
    private List<Integer> candidates(Symbol name) {
        List<Integer> fewest = null;
        for (String key : spelling(name).keys()) {
            List<Integer> holding = linesByToken.getOrDefault(key, List.of());
            if (fewest == null || holding.size() < fewest.size()) {
                fewest = holding;
            }
        }
        return fewest == null ? List.of() : fewest;
    }

    private void add(Line line, int document) {
        Integer number = lines.size();
        lines.add(line);
        documentOfLine.add(document);
        for (String key : new HashSet<>(line.tokens().keys())) {
            linesByToken.computeIfAbsent(key, unused -> new ArrayList<>(1)).add(number);
        }
        for (Symbol label : new HashSet<>(line.labels().values())) {
            linesByLabel.computeIfAbsent(label, unused -> new ArrayList<>()).add(number);
        }
    }
}
