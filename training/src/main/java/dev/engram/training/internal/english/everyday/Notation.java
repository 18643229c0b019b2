package dev.engram.training.internal.english.everyday;

import dev.engram.machine.internal.encode.prose.Mood;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.encode.prose.Reference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads one marked-up line, and fills its slots.
 *
 * <p>{@code <...>} is a subject, {@code *...*} words of the relation, and {@code [...]} an argument. {@code ;;} parts
 * clauses. A clause that starts with {@code !} ends something, with {@code ?} only supposes, and with {@code +}
 * asserts, whatever the kind of its line. A slot is {@code {S}} (what a question names), {@code {V}} (its value),
 * {@code {O}} (the value before) or {@code {@pool}}; in a frame, {@code {R0}} to {@code {R6}} are the forms of its relation. {@code {V=I}} is written "I" and makes V the speaker, and
 * {@code {S~It}} is written "It" and refers back to S.
 */
final class Notation {
    private static final Pattern PART =
            Pattern.compile("\\{([^}=~]+)(?:([=~])([^}]+))?}|[<>*\\[\\]]| ;; [!?+]?|^[!?+]");

    private final Function<String, String> fillers;
    private final StringBuilder text = new StringBuilder();
    private final List<Marked.Clause> clauses = new ArrayList<>();
    private final Map<String, Marked.Slot> slots = new HashMap<>();
    private final List<Marked.Slot> pronouns = new ArrayList<>();
    private final List<Range> relation = new ArrayList<>();
    private final List<Range> arguments = new ArrayList<>();
    private @Nullable Range subject;
    private Mood mood;
    private int opened = -1;

    private Notation(Function<String, String> fillers, Mood mood) {
        this.fillers = fillers;
        this.mood = mood;
    }

    /**
     * Reads a line.
     *
     * @param mood of the clauses that have no mark of their own
     * @param fillers gives the text for a slot's name
     */
    static Marked read(String line, Mood mood, Function<String, String> fillers) {
        return new Notation(fillers, mood).read(line, mood);
    }

    private Marked read(String line, Mood usual) {
        Matcher part = PART.matcher(line);
        int at = 0;
        Mood later = line.startsWith("!") || line.startsWith("?") ? Mood.ASSERTS : usual;
        while (part.find()) {
            text.append(line, at, part.start());
            at = part.end();
            if (part.group(1) != null) {
                fill(part.group(1), part.group(2), part.group(3));
            } else if (part.group().startsWith(" ")) {
                endClause();
                text.append(' ');
                mood = later;
                mark(part.group().charAt(part.group().length() - 1));
            } else {
                mark(part.group().charAt(0));
            }
        }
        text.append(line, at, line.length());
        endClause();
        return new Marked(text.toString(), clauses, slots, pronouns);
    }

    private void fill(String name, @Nullable String sign, @Nullable String pronoun) {
        String filler = fillers.apply(name);
        int start = text.length();
        text.append(pronoun == null ? filler : pronoun);
        Reference reference = sign == null ? Reference.NONE : sign.equals("=") ? Reference.SPEAKER : Reference.EARLIER;
        Marked.Slot slot = new Marked.Slot(filler, new Range(start, text.length()), reference);
        // A pronoun whose name stands in the same sentence refers to nothing outside it.
        if (slots.putIfAbsent(name, slot) == null && reference != Reference.NONE) {
            pronouns.add(slot);
        }
    }

    private void mark(char mark) {
        switch (mark) {
            case '!' -> mood = Mood.ENDS;
            case '?' -> mood = Mood.SUPPOSES;
            case '+' -> mood = Mood.ASSERTS;
            case '<', '[' -> opened = text.length();
            case '>' -> subject = close();
            case ']' -> arguments.add(close());
            case '*' -> {
                if (opened < 0) {
                    opened = text.length();
                } else {
                    relation.add(close());
                }
            }
            default -> {}
        }
    }

    private Range close() {
        Range range = new Range(opened < 0 ? text.length() : opened, text.length());
        opened = -1;
        return range;
    }

    private void endClause() {
        if (!relation.isEmpty()) {
            clauses.add(new Marked.Clause(subject, List.copyOf(relation), List.copyOf(arguments), mood));
        }
        subject = null;
        relation.clear();
        arguments.clear();
    }
}
