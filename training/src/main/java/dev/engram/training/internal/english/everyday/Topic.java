package dev.engram.training.internal.english.everyday;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One kind of fact, such as who owns a service, with the ways to state it, change it and ask about it. */
public final class Topic {
    private final Map<String, List<String>> lines = new HashMap<>();

    /** Blocks are parted by empty lines. A line is its kind, a space, and its text. */
    static List<Topic> parse(String text) {
        List<Topic> topics = new ArrayList<>();
        for (String block : text.strip().split("\n\\s*\n", -1)) {
            Topic topic = new Topic();
            block.lines().forEach(line -> {
                String[] parts = line.split(" ", 2);
                topic.lines.computeIfAbsent(parts[0], kind -> new ArrayList<>()).add(parts[1].strip());
            });
            topics.add(topic);
        }
        return topics;
    }

    List<String> lines(String kind) {
        return lines.getOrDefault(kind, List.of());
    }

    /** Whether a subject can have several values at once. */
    public boolean holdsMany() {
        return lines("holds").contains("many");
    }

    /** The choices on its {@code subjects} or {@code values} line. */
    List<String> choices(String kind) {
        return List.of(lines(kind).get(0).split(" \\| ", -1));
    }
}
