package dev.engram.machine.internal.encode.domain;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Setting;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sentence or a question, with all that a network sees of it.
 *
 * @param labels those that it has of a title, a heading and a speaker, in that order
 * @param echoes the spans that repeat a label
 */
public record Line(Tokens tokens, Map<Referent, Symbol> labels, List<Span> echoes) {
    public static Line of(Tokens tokens) {
        return new Line(tokens, Map.of(), List.of());
    }

    /**
     * The lines of a narrative, with their labels.
     *
     * @param read the kinds of label to keep
     */
    public static List<Line> of(Narrative narrative, Collection<Referent> read, boolean cutsCompounds) {
        List<Line> lines = new ArrayList<>();
        Setting setting = Setting.NONE;
        Map<Referent, Symbol> labels = Map.of();
        List<Tokens> spellings = List.of();
        for (int i = 0; i < narrative.sentences().size(); i++) {
            if (!narrative.settings().get(i).equals(setting)) {
                setting = narrative.settings().get(i);
                labels = labels(setting, read);
                spellings = labels.values().stream()
                        .map(label -> Tokens.of(label.text(), cutsCompounds))
                        .toList();
            }
            Tokens tokens = Tokens.of(narrative.sentences().get(i), cutsCompounds);
            List<Span> echoes = spellings.stream()
                    .flatMap(label -> tokens.find(label).stream())
                    .toList();
            lines.add(new Line(tokens, labels, echoes));
        }
        return lines;
    }

    public int size() {
        return tokens.size();
    }

    /** Which label a name is, if any. */
    public @Nullable Referent label(Symbol name) {
        for (Map.Entry<Referent, Symbol> label : labels.entrySet()) {
            if (label.getValue().equals(name)) {
                return label.getKey();
            }
        }
        return null;
    }

    boolean isEcho(int token) {
        for (Span span : echoes) {
            if (span.contains(token)) {
                return true;
            }
        }
        return false;
    }

    private static Map<Referent, Symbol> labels(Setting setting, Collection<Referent> read) {
        Map<Referent, Symbol> labels = new EnumMap<>(Referent.class);
        put(Referent.TITLE, setting.title(), labels);
        put(Referent.HEADING, setting.heading(), labels);
        put(Referent.SPEAKER, setting.speaker(), labels);
        labels.keySet().retainAll(read);
        return labels;
    }

    private static void put(Referent kind, @Nullable String text, Map<Referent, Symbol> labels) {
        Symbol label = Symbol.of(text == null ? "" : text.strip());
        if (!label.key().isEmpty()) {
            labels.put(kind, label);
        }
    }
}
