package dev.engram.index.internal.facts;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What makes a {@link TableRow} a record: a version of an entity. The row's columns are then its fields' paths, joined by dots. A
 * list's field is repeated, and an empty cell ends the field with all that is inside it.
 *
 * <p>Each version is a document, whose id is {@code entity@collection@v} and a tag. Deleting {@code entity@collection} deletes them all.
 *
 * @param collection the entities of one kind, such as those of a topic
 * @param whole whether it ends the fields that it leaves out
 */
public record EntityVersion(String collection, String entity, boolean whole) {
    /** In hexadecimal digits. */
    public static final int TAG = 24;

    private static final String MARK = "@v";
    private static final Pattern COLLECTION = Pattern.compile("[\\p{L}\\p{M}\\p{N}._-]{1,249}");
    private static final int LONGEST_KEY = 512;

    public EntityVersion {
        entityId(entity, collection);
    }

    /** Returns the name if a collection may have it, or throws {@link InvalidInputException}. */
    public static String checkCollection(String name) {
        if (!COLLECTION.matcher(name).matches()) {
            throw new InvalidInputException("A collection's name may hold only letters, digits and . _ -");
        }
        return name;
    }

    /** What an entity is deleted by, and what its table of one row is called. */
    public static String entityId(String entity, String collection) {
        Limits.checkText("An entity's key", entity, LONGEST_KEY);
        if (entity.isBlank() || entity.chars().anyMatch(Character::isISOControl)) {
            throw new InvalidInputException("its key is empty or holds a control character, so it names no entity");
        }
        return entity + "@" + checkCollection(collection);
    }

    /** The id of the entity that a document is a version of, if it is one. */
    public static @Nullable String entityIdOf(String document) {
        int mark = document.length() - TAG - MARK.length();
        return document.startsWith(MARK, mark)
                        && document.lastIndexOf('@', mark - 1) > 0
                        && document.chars().skip(mark + MARK.length()).allMatch(HexFormat::isHexDigit)
                ? document.substring(0, mark)
                : null;
    }

    /** The collection, if a document is a version of an entity with this key. */
    public static @Nullable String collectionOf(String document, String entity) {
        String id = entityIdOf(document);
        return id != null && id.lastIndexOf('@') == entity.length() && id.startsWith(entity)
                ? id.substring(entity.length() + 1)
                : null;
    }

    /** What the ids of an entity's versions start with. */
    public static String prefix(String entityId) {
        return entityId + MARK;
    }

    /** Whether one of two fields is the other, or is inside it. To state one is then to end the other's value. */
    public static boolean overlap(String one, String other) {
        String shorter = one.length() < other.length() ? one : other;
        String longer = one.length() < other.length() ? other : one;
        return longer.startsWith(shorter)
                && (longer.length() == shorter.length() || longer.charAt(shorter.length()) == '.');
    }

    public String entityId() {
        return entity + "@" + collection;
    }
}
