package dev.engram.training.internal.english.questions;

import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.machine.internal.questions.Kind;
import dev.engram.machine.internal.questions.Use;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one question. In its notation, {@code [...]} is a phrase to look up first, {@code {...}} a thing that is compared or a
 * landmark, {@code <...>} is dropped, {@code «...»} gives way to "is", and {@code *7+...*} names the catalogue's relation 7 and leads from X
 * to Y, or with {@code -} back; with {@code ~} after that, it only gives the kind of that end. What is null adds nothing to the loss.
 */
final class QuestionLesson {
    private static final Pattern MARK = Pattern.compile("[\\[\\]{}<>«»]|\\*(?:(\\d+)([+-])(~)?)?");

    /** A word's relation, its way, and whether it names that relation or only the kind of its end. */
    record Naming(int block, boolean fromX, boolean tells) {}

    final Pieces question;
    final Map<Integer, Naming> namings = new HashMap<>();

    @Nullable
    List<Use> uses;
    /** The tokens of the innermost phrase. */
    @Nullable
    BitSet inner;

    @Nullable
    Aim aim;

    @Nullable
    Amount amount;

    @Nullable
    Kind wanted;

    @Nullable
    Boolean someone;

    @Nullable
    Boolean compound;

    QuestionLesson(String marked, @Nullable Aim aim, @Nullable Amount amount) {
        this.question = new Pieces(MARK.matcher(marked).replaceAll(""));
        this.aim = aim;
        this.amount = amount;
        List<Use> all = new ArrayList<>(Collections.nCopies(question.tokens(), Use.CORE));
        BitSet innermost = new BitSet();
        Map<Character, Integer> opened = new HashMap<>();
        Naming naming = null;
        int removed = 0;
        for (MatchResult mark : MARK.matcher(marked).results().toList()) {
            int at = mark.start() - removed;
            char sign = mark.group().charAt(0);
            removed += mark.group().length();
            int pair = "]}>»*".indexOf(sign);
            if (pair < 0 || mark.group(1) != null) {
                opened.put(sign, at);
                naming = mark.group(1) == null
                        ? naming
                        : new Naming(
                                Integer.parseInt(mark.group(1)), mark.group(2).equals("+"), mark.group(3) == null);
                continue;
            }
            Use use = sign == '}'
                    ? (all.contains(Use.FIRST) ? Use.SECOND : Use.FIRST)
                    : sign == '>' ? Use.DROPPED : Use.IS;
            boolean isInnermost = innermost.isEmpty();
            for (int token : question.touching(new Range(opened.getOrDefault("[{<«*".charAt(pair), at), at))) {
                if (sign == ']') {
                    innermost.set(token, isInnermost || innermost.get(token));
                } else if (sign != '*') {
                    all.set(token, use);
                } else if (naming != null
                        && !Terms.isFunctionWord(question.token(token).toLowerCase(Locale.ROOT))) {
                    namings.put(token, naming);
                }
            }
        }
        this.uses = all;
        this.inner = innermost;
        this.compound = !innermost.isEmpty() || (aim != null && aim.compares());
    }

    /** Some text with nothing that the notation would read. */
    static String plain(String text) {
        return text.replaceAll("[\\[\\]{}<>«»*]", "");
    }

    QuestionLesson aboutSomeone(boolean isSomeone) {
        someone = (inner == null || inner.isEmpty()) ? null : isSomeone;
        return this;
    }

    QuestionLesson wanting(@Nullable Kind kind) {
        wanted = kind;
        return this;
    }

    /** For a question of which nothing says whether it has an inner phrase. */
    QuestionLesson unsplit() {
        inner = null;
        compound = null;
        return this;
    }
}
