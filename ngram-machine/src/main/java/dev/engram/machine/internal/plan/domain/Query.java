package dev.engram.machine.internal.plan.domain;

import dev.engram.machine.internal.encode.domain.Tokens;
import dev.engram.machine.internal.model.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A question, without the brackets that may mark its name.
 *
 * @param marked what stood between them
 */
public record Query(Tokens tokens, @Nullable Span marked) {
    /** A question of more tokens gets no program. */
    public static final int MAX_TOKENS = 64;

    /** The most tokens of a name that has no brackets. */
    public static final int MAX_NAME = 16;

    /** Stands for the name in a frame. No token is spelt so. */
    public static final String NAME = "<name>";

    public static Query parse(String question) {
        int open = question.indexOf('[');
        int close = closing(question, open);
        if (close < 0) {
            return new Query(Tokens.of(question, false), null);
        }
        String bare = question.substring(0, open)
                + ' '
                + question.substring(open + 1, close)
                + ' '
                + question.substring(close + 1);
        Tokens tokens = Tokens.of(bare, false);
        int[] inside = IntStream.range(0, tokens.size())
                .filter(token -> tokens.isWithin(token, open, close))
                .toArray();
        return new Query(tokens, inside.length == 0 ? null : new Span(inside[0], inside[inside.length - 1]));
    }

    /** Every span that could be a name. */
    public List<Span> spans() {
        List<Span> spans = new ArrayList<>();
        for (int first = 0; first < tokens.size(); first++) {
            for (int last = first; last < Math.min(tokens.size(), first + MAX_NAME); last++) {
                spans.add(new Span(first, last));
            }
        }
        return spans;
    }

    /** The words around a name, with {@link #NAME} in its place. */
    public List<String> frame(Span name) {
        List<String> frame = new ArrayList<>();
        for (int token = 0; token < tokens.size(); token++) {
            if (token == name.first()) {
                frame.add(NAME);
            } else if (!name.contains(token) && !tokens.isMark(token)) {
                frame.add(tokens.key(token));
            }
        }
        return frame;
    }

    private static int closing(String question, int open) {
        int depth = 0;
        for (int at = open; open >= 0 && at < question.length(); at++) {
            depth += question.charAt(at) == '[' ? 1 : question.charAt(at) == ']' ? -1 : 0;
            if (depth == 0) {
                return at;
            }
        }
        return -1;
    }
}
