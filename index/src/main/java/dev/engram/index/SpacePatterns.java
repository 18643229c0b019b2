package dev.engram.index;

import dev.engram.index.internal.Internal;
import java.util.List;

/** Some spaces: names, or starts of names followed by {@code *}. */
@Internal
public record SpacePatterns(List<String> patterns) {
    public static final SpacePatterns ALL = new SpacePatterns(List.of("*"));

    public SpacePatterns {
        if (patterns.isEmpty()) {
            throw new InvalidInputException("Name at least one space, or * for all.");
        }
        patterns.stream()
                .filter(pattern -> !pattern.equals("*"))
                .forEach(pattern -> Limits.checkSpaceName(pattern.replaceFirst("\\*$", "")));
        patterns = List.copyOf(patterns);
    }

    public boolean covers(String space) {
        for (String pattern : patterns) {
            if (pattern.endsWith("*")
                    ? space.regionMatches(0, pattern, 0, pattern.length() - 1)
                    : space.equals(pattern)) {
                return true;
            }
        }
        return false;
    }

    public boolean coversAnyUser() {
        return patterns.stream().anyMatch(pattern -> pattern.startsWith(Space.OF_USER)) || covers(Space.OF_USER);
    }

    public boolean coversAll() {
        return patterns.contains("*");
    }
}
