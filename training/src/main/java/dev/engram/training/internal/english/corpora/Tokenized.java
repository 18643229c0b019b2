package dev.engram.training.internal.english.corpora;

import dev.engram.machine.internal.encode.prose.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A sentence that a data set gives as tokens, put together again as people write it. */
public record Tokenized(String text, List<Range> tokens) {
    private static final Map<String, String> ESCAPES = Map.of(
            "-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}", "``", "\"", "''", "\"",
            "`", "'");
    private static final Pattern JOINS_LEFT = Pattern.compile("[.,;:!?%]|-R.B-|''|'|n't|'(s|re|ve|m|d|ll)");
    private static final Pattern JOINS_RIGHT = Pattern.compile("-L.B-|``|`|[$£#]");

    public static Tokenized of(String spaced) {
        StringBuilder text = new StringBuilder();
        List<Range> tokens = new ArrayList<>();
        boolean joined = true;
        for (String token : spaced.strip().split(" ", -1)) {
            text.append(joined || JOINS_LEFT.matcher(token).matches() ? "" : " ");
            int start = text.length();
            text.append(ESCAPES.getOrDefault(token, token));
            tokens.add(new Range(start, text.length()));
            joined = JOINS_RIGHT.matcher(token).matches();
        }
        return new Tokenized(text.toString(), tokens);
    }

    /** From one token up to, but without, another. */
    public Range range(int first, int end) {
        return new Range(tokens.get(first).start(), tokens.get(end - 1).end());
    }
}
