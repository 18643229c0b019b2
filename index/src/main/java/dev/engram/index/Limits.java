package dev.engram.index;

import dev.engram.index.internal.Internal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The limits on what a store takes. Lengths are in UTF-16 code units, as {@link String#length} counts them. */
@Internal
public final class Limits {
    public static final int SPACE_NAME = 128;

    /** The greatest age at which a space's documents can be told to expire. */
    public static final Duration AGE = Duration.ofDays(36_500);

    public static final int ID = 1024;

    /** What the ids of Engram's own notes start with. */
    public static final String OWN_IDS = "engram:note/";

    /** Of a title, a context or a speaker. */
    public static final int HEADING = 64 << 10;

    /** Above one sentence. */
    public static final int HEADINGS = 16;

    /** Of each symbol of a given fact. */
    public static final int SYMBOL = 64 << 10;

    /** Of the text of one {@link Document}. A longer text is written in parts. */
    public static final int TEXT = 16 << 20;

    /** The given facts of one {@link Document}. More are written in parts. */
    public static final int GIVEN_FACTS = 1_000_000;

    /** Of one table. */
    public static final int COLUMNS = 256;

    /** The rows of one table, times its columns. */
    public static final int CELLS = 4_000_000;

    /** The items of one page, and the passages of one search. */
    public static final int PAGE = 10_000;

    /** 0000-01-01T00:00:00Z and the end of the year 9999, in microseconds: the times that RFC 3339 can write. */
    private static final long EARLIEST = -62_167_219_200_000_000L;

    private static final long LATEST = 253_402_300_799_999_999L;
    private static final Pattern SPACE = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.@:-]*");

    private Limits() {}

    /** Returns the name if a space may have it, or throws {@link InvalidInputException}. */
    public static String checkSpaceName(String name) {
        checkText("A space's name", name, SPACE_NAME);
        if (!SPACE.matcher(name).matches()) {
            throw new InvalidInputException(
                    "A space's name must start with a letter, a digit or _, and may hold only those and . @ : -");
        }
        return name;
    }

    /** Returns the id if a document may have it, or throws {@link InvalidInputException}. */
    public static String checkId(String id) {
        checkText("\"id\"", id, ID);
        if (id.isBlank()) {
            throw new InvalidInputException("\"id\" is empty");
        }
        if (id.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidInputException("\"id\" holds a control character, such as a tab or a line break");
        }
        return id;
    }

    /** Returns the limit if a page or a search may have it, or throws {@link InvalidInputException}. */
    public static int checkPage(int limit) {
        if (limit < 1 || limit > PAGE) {
            throw new InvalidInputException("\"limit\" must be from 1 to " + PAGE + ", not " + limit);
        }
        return limit;
    }

    /** Throws {@link InvalidInputException} if a table may not be so large. */
    public static void checkTable(long rows, int columns) {
        if (columns > COLUMNS || rows * columns > CELLS) {
            throw new InvalidInputException(
                    String.format(Locale.ROOT, "a table may have %d columns and %,d cells; cut it up", COLUMNS, CELLS));
        }
    }

    public static void checkTime(@Nullable Long time) {
        if (time != null && (time < EARLIEST || time > LATEST)) {
            throw new InvalidInputException("\"time\" is not within the years 0000 to 9999");
        }
    }

    public static void checkText(String what, @Nullable String text, int limit) {
        if (text == null) {
            return;
        }
        if (text.length() > limit) {
            throw new InvalidInputException(String.format(
                    Locale.ROOT, "%s has %,d characters, and the limit is %,d", what, text.length(), limit));
        }
        for (int at = 0; at < text.length(); ) {
            int point = text.codePointAt(at);
            if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
                throw new InvalidInputException(what + " is not valid Unicode: it holds half of a surrogate pair");
            }
            at += Character.charCount(point);
        }
    }
}
