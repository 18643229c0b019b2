package dev.engram.ingest.json;

import dev.engram.index.InvalidInputException;
import dev.engram.index.internal.Internal;
import java.util.regex.Pattern;

/** JSON that is a list, or is laid out for people, where JSON Lines are expected. It gets one message, not one a line. */
@Internal
public final class WholeJson {
    private static final Pattern START = Pattern.compile("\\s*(?:\\{|\\[\\s*(?:\\{.*)?)\\s*");

    private WholeJson() {}

    public static boolean beginsWith(String firstLine) {
        return START.matcher(firstLine).matches();
    }

    public static InvalidInputException refusal() {
        return new InvalidInputException("this is a JSON list, or JSON on several lines, so none of it was read;"
                + " put each object on a line of its own, as jq -c '.[]' does for a list and jq -c . for objects");
    }
}
