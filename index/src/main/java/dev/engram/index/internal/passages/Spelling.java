package dev.engram.index.internal.passages;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The terms of one word as it was typed, such as "cats", "getUserName" or "INC-1042".
 *
 * @param parts the plain words in it, apart from its code
 * @param joined all of them as one, if there are several
 * @param code the identifier that it is or starts with, which matches only itself
 * @param shape what that code shares with its look-alikes, such as INC-1043
 * @param indexed every term that it can be found by
 * @param slight whether it is a function word, such as "the", that was not written as an abbreviation
 */
public record Spelling(
        List<String> parts,
        @Nullable String joined,
        @Nullable String code,
        @Nullable String shape,
        List<String> indexed,
        boolean slight) {
    static Spelling plain(String term, boolean slight) {
        return new Spelling(List.of(term), null, null, null, List.of(term), slight);
    }
}
