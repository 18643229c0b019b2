package dev.engram.query.access;

import dev.engram.index.InvalidInputException;
import dev.engram.index.SpacePatterns;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the holder of one key may do. */
public record Grant(String name, Right right, SpacePatterns spaces) {
    /** That of any caller, where there are no keys. */
    public static final Grant EVERYTHING = new Grant("anyone", Right.ADMIN, SpacePatterns.ALL);

    public Grant {
        if (!name.matches("[\\p{L}\\p{N}_.@:-]{1,128}")) {
            throw new InvalidInputException("A key's name may hold up to 128 letters, digits and _ . @ : -");
        }
    }

    /** Why this is not enough, if it is not. A null space stands for the whole store. */
    public Optional<String> refusal(Right needed, @Nullable String space) {
        return right.compareTo(needed) >= 0 && (space == null ? spaces.coversAll() : spaces.covers(space))
                ? Optional.empty()
                : Optional.of("This needs a key with the " + needed + " right on "
                        + (space == null ? "all spaces." : "the space \"" + space + "\"."));
    }
}
