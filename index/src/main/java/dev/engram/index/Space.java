package dev.engram.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.internal.Internal;
import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.Optional;

/**
 * A named, isolated body of knowledge.
 *
 * @param model the hash of the model that it is bound to
 * @param generation a number that grows when the space is encoded again
 */
public record Space(String name, String model, long generation) {
    /** The space of a command or record that names none. */
    public static final String DEFAULT = "default";

    /** What the name of a user's space starts with. */
    static final String OF_USER = "user-";

    public Space {
        Limits.checkSpaceName(name);
    }

    /**
     * The name of a user's space: {@code user-}, and then the id, in which each byte of UTF-8 that is not an ASCII letter, a digit or one of
     * {@code . @ : -} is written as {@code _} and two hexadecimal digits. No two ids have the same name.
     *
     * @throws InvalidInputException if the id is empty or too long
     */
    public static String ofUser(String id) {
        Limits.checkText("A user's id", id, Limits.SPACE_NAME);
        StringBuilder name = new StringBuilder(OF_USER);
        for (byte unit : id.getBytes(UTF_8)) {
            boolean isPlain = unit > 0 && (Character.isLetterOrDigit(unit) || ".@:-".indexOf(unit) >= 0);
            name.append(
                    isPlain ? Character.toString(unit) : "_" + HexFormat.of().toHexDigits(unit));
        }
        if (id.isBlank() || name.length() > Limits.SPACE_NAME) {
            throw new InvalidInputException(
                    "A user's id must not be empty, and may take " + (Limits.SPACE_NAME - OF_USER.length())
                            + " characters, in which each byte other than an ASCII letter, a digit or one of . @ : - counts thrice.");
        }
        return name.toString();
    }

    /** The id of the user who has the space of this name, if {@link #ofUser} gives it for one. */
    @Internal
    public static Optional<String> userOf(String name) {
        if (!name.matches(OF_USER + "(?:[A-Za-z0-9.@:-]|_[0-9a-f]{2})+")) {
            return Optional.empty();
        }
        return Optional.of(URLDecoder.decode(name.substring(OF_USER.length()).replace('_', '%'), UTF_8));
    }

    /** One that has never been encoded again. */
    public Space(String name, String model) {
        this(name, model, 0);
    }
}
