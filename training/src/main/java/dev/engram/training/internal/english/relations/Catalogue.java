package dev.engram.training.internal.english.relations;

import static java.util.Objects.requireNonNull;

import dev.engram.machine.internal.questions.Kind;
import dev.engram.training.internal.english.Resource;
import dev.engram.training.internal.english.everyday.Everyday;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The model-written wordings of many relations. A block starts with {@code relation KIND KIND}, which are the kinds of X and Y. Each
 * further line has a use and a text: {@code say} states it, as {@code Stated} reads that; {@code x} and {@code y} describe one end by the
 * other; and {@code ask-}, {@code all-} and {@code count-} with that end, or {@code whether}, ask. Stars mark the words that name the relation.
 */
public final class Catalogue {
    private static final int FILES = 5;
    /** Each of the commonest relations is drawn so many times as often as another. */
    private static final int COMMON = 8;

    private static final Set<String> POOLED =
            Set.of("person", "team", "company", "service", "ticket", "project", "event", "room", "city");

    /** One relation. Its lines are by their use. */
    public record Block(String x, String y, boolean symmetric, Map<String, List<String>> lines) {
        public List<String> lines(String use) {
            return lines.getOrDefault(use, List.of());
        }

        /** The kind of X, or of Y. */
        public String kind(boolean ofX) {
            return ofX ? x : y;
        }
    }

    private final List<Block> blocks = new ArrayList<>();
    private final List<Integer> drawn = new ArrayList<>();
    private final Map<String, List<String>> written = new HashMap<>();
    private final Everyday text;
    private final List<String> names;

    /**
     * Makes up things around real names.
     *
     * @param names real ones, of anything
     */
    public Catalogue(Everyday text, List<String> names) {
        this.text = text;
        this.names = names;
        IntStream.rangeClosed(1, FILES).forEach(file -> read("relations-" + file, 1));
        read("common", COMMON);
        Resource.text("relations/names.txt")
                .lines()
                .map(line -> line.split(" = ", 2))
                .forEach(line -> written.put(line[0], Resource.split(line[1], "\\|")));
    }

    public List<Block> blocks() {
        return blocks;
    }

    /** The number of any block. */
    public int draw() {
        return text.pick(drawn);
    }

    /** A name that looks like those of its kind. */
    public String typical(String kind) {
        return switch (kind) {
            case "date" -> any("@date", "@year", "@weekday");
            case "number" -> any("#d#d", "#d#d#d", "#d,#d00", "@money", "@duration");
            default ->
                POOLED.contains(kind) && text.chance(0.4)
                        ? any(kind.equals("person") ? "@fullname" : "@" + kind)
                        : text.pick(requireNonNull(written.get(kind), kind));
        };
    }

    /** Any name for something of a kind. */
    public String name(String kind) {
        if (kind.equals("word") && text.chance(0.5)) {
            return text.noun() + (text.chance(0.3) ? " " + text.noun() : "");
        }
        return !kind.matches("date|number|word") && text.chance(kind.equals("work") ? 0.7 : 0.3)
                ? text.pick(names)
                : typical(kind);
    }

    /** Any name at all. */
    public String name() {
        return text.chance(0.5)
                ? text.pick(names)
                : typical(text.pick(List.of("person", "person", "company", "city", "work")))
                        .replaceFirst("^the ", "");
    }

    /** The network tells fewer kinds apart. */
    public static Kind coarse(String kind) {
        return switch (kind) {
            case "team", "company", "school" -> Kind.GROUP;
            case "room", "building" -> Kind.PREMISES;
            case "service", "machine", "product" -> Kind.THING;
            case "project", "ticket", "event" -> Kind.UNDERTAKING;
            case "document" -> Kind.WORK;
            case "word" -> Kind.TERM;
            default -> Kind.valueOf(kind.toUpperCase(Locale.ROOT));
        };
    }

    public static String fill(String line, String x, String y) {
        return line.replace("{X}", x).replace("{Y}", y).replaceAll("(?i)\\b(the|an?|our|my) the ", "$1 ");
    }

    /** One of a block's statements about two names, in the notation of {@code Stated}. */
    public static String statement(String line, String x, String y) {
        return fill(line.replaceAll("(?<=[|!?;] )([XY])(?= [|;]|$)", "{$1}"), x, y);
    }

    private String any(String... pools) {
        return text.expand(text.pick(List.of(pools)));
    }

    private void read(String file, int share) {
        int first = blocks.size();
        Resource.text("relations/" + file + ".txt")
                .lines()
                .filter(line -> !line.isBlank())
                .forEach(this::add);
        IntStream.range(first, blocks.size()).forEach(block -> drawn.addAll(Collections.nCopies(share, block)));
    }

    private void add(String line) {
        String[] words = line.split(" ", -1);
        if (words[0].equals("relation")) {
            blocks.add(new Block(words[1], words[2], words.length > 3, new HashMap<>()));
        } else {
            blocks.get(blocks.size() - 1)
                    .lines()
                    .computeIfAbsent(words[0], use -> new ArrayList<>())
                    .add(line.substring(words[0].length() + 1));
        }
    }
}
