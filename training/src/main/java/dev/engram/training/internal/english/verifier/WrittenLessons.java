package dev.engram.training.internal.english.verifier;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.read.Premise;
import dev.engram.machine.internal.read.Voice;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The lessons that a model wrote one by one, in this package's resources. An empty line parts the blocks of a file.
 *
 * <pre>
 * # Title &gt; Heading                  if it has any
 * &gt; Ilse: Where do you live now?     the turn before, if there is one
 * &gt; Kofi: Ghent, since the spring.   the text
 * + Where does Kofi live? | Ghent    a bearing, a question and an answer
 * 0 Does Ilse live in Ghent?         or a question of yes or no
 * </pre>
 */
final class WrittenLessons {
    /** The mark of each {@link Bearing}. */
    private static final String MARKS = "0+-=&";

    /** How many files there are of each kind. They are named as {@code chat-1.txt} is. */
    private static final Map<String, Integer> FILES = new TreeMap<>(
            Map.of("chat", 3, "notes", 3, "changes", 7, "many", 1, "untold", 4, "members", 4, "gathering", 4));

    private static final Pattern TURN = Pattern.compile("> (?:(\\p{Lu}[\\p{L}'-]+): )?(.*)");

    private WrittenLessons() {}

    static List<Lesson> read() throws IOException {
        List<Lesson> lessons = new ArrayList<>();
        List<String> files = FILES.entrySet().stream()
                .flatMap(kind ->
                        IntStream.rangeClosed(1, kind.getValue()).mapToObj(number -> kind.getKey() + "-" + number))
                .toList();
        for (String file : files) {
            try (InputStream input = requireNonNull(WrittenLessons.class.getResourceAsStream(file + ".txt"), file)) {
                for (String block :
                        new String(input.readAllBytes(), UTF_8).strip().split("\n\\s*\n", -1)) {
                    lessons.addAll(lessons(block.lines().toList()));
                }
            }
        }
        return lessons;
    }

    private static List<Lesson> lessons(List<String> block) {
        List<String> path = block.get(0).startsWith("# ")
                ? List.of(block.get(0).substring(2).split(" > ", -1))
                : List.of();
        List<Matcher> turns =
                block.stream().map(TURN::matcher).filter(Matcher::matches).toList();
        Matcher last = turns.get(turns.size() - 1);
        Matcher before = turns.size() > 1 ? turns.get(0) : null;
        List<Lesson> lessons = new ArrayList<>();
        for (String line : block) {
            if (!line.startsWith("#") && !line.startsWith(">")) {
                String[] parts = line.substring(2).split(" \\| ", 2);
                Voice voice = Voice.isOwn(parts[0])
                        ? Voice.NOBODY
                        : new Voice(last.group(1), before == null ? null : before.group(1));
                String prompt = before == null
                        ? ""
                        : Premise.of(
                                List.of(), "", before.group(1), voice.turned().named(before.group(2)));
                lessons.add(new Lesson(
                        Premise.of(path, prompt, last.group(1), voice.named(last.group(2))),
                        parts[0],
                        parts.length > 1 ? voice.named(parts[1]) : null,
                        Set.of(List.of(Bearing.values()).get(MARKS.indexOf(line.charAt(0))))));
            }
        }
        return lessons;
    }
}
