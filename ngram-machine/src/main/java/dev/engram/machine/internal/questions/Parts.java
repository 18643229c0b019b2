package dev.engram.machine.internal.questions;

import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.encode.prose.Pieces;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A question's tokens by their {@link Use}, and the simpler questions that they make. */
public final class Parts {
    private final Pieces question;
    private final List<Use> uses;

    Parts(Pieces question, List<Use> uses) {
        this.question = question;
        this.uses = uses;
    }

    /** The words from the first to the last token of a use; null if none has it. */
    public @Nullable String named(Use use) {
        int first = uses.indexOf(use);
        int last = uses.lastIndexOf(use);
        if (use == Use.FIRST && uses.indexOf(Use.SECOND) > first && first >= 0) {
            last = uses.subList(0, uses.indexOf(Use.SECOND)).lastIndexOf(use);
        }
        return first < 0
                ? null
                : question.text()
                        .substring(
                                question.range(first).start(),
                                question.range(last).end());
    }

    /** What is left without the dropped words and the things that are compared, as a question. */
    public String core() {
        return write(token -> uses.get(token) == Use.IS ? "is" : "");
    }

    /** The core with one thing in it. Where the question opens with words such as "which film", that takes their place. */
    public String about(String thing) {
        boolean opens = uses.get(0) == Use.DROPPED && question.token(0).matches("(?i)wh\\w+");
        return write(token -> token == (opens ? 0 : uses.indexOf(Use.FIRST)) ? thing : "");
    }

    /** The same in the thing's own place, with "which" for words such as "the same". */
    public String whichAbout(String thing) {
        int same = IntStream.range(0, uses.size())
                .filter(token -> question.token(token).matches("(?i)same"))
                .findFirst()
                .orElse(-1);
        return write(token -> token == uses.indexOf(Use.FIRST) ? thing : token == same ? "which" : "");
    }

    /** The dropped words, but for function words. */
    public String dropped() {
        return IntStream.range(0, uses.size())
                .filter(token -> uses.get(token) == Use.DROPPED)
                .mapToObj(question::token)
                .filter(word ->
                        Character.isLetter(word.charAt(0)) && !Terms.isFunctionWord(word.toLowerCase(Locale.ROOT)))
                .collect(Collectors.joining(" "));
    }

    /** Some characters of the question, with "which" for the first run of dropped words among them: "Name the dogs that bark" is "which dogs bark". */
    String asWhich(int start, int end) {
        int first = uses.indexOf(Use.DROPPED);
        int next = first + 1;
        while (next < uses.size() && uses.get(next) == Use.DROPPED) {
            next++;
        }
        String text = question.text();
        return first < 0 || question.range(next - 1).end() > end
                ? text.substring(start, end)
                : text.substring(start, question.range(first).start()) + "which"
                        + text.substring(question.range(next - 1).end(), end)
                                .replaceFirst("^((?: \\p{Ll}+){0,2}) (?:who|that|which)\\b", "$1");
    }

    /** Two tokens that were neighbours keep what stood between them. */
    private String write(IntFunction<String> inPlaceOf) {
        StringBuilder text = new StringBuilder();
        for (int token = 0; token < uses.size(); token++) {
            if (uses.get(token) != Use.CORE) {
                text.append(' ').append(inPlaceOf.apply(token));
            } else if (token > 0 && uses.get(token - 1) == Use.CORE) {
                text.append(
                        question.text(),
                        question.range(token - 1).end(),
                        question.range(token).end());
            } else {
                text.append(' ').append(question.token(token));
            }
        }
        return text.toString().replaceAll("\\s+", " ").replaceAll("^[ ,:]+|[ ,:?.]+$| (?=['’]s\\b|,)", "") + "?";
    }
}
