package dev.engram.benchmarks.records;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One collection of a generated stream, as a file of {@code benchmarks/records} describes it. */
record StreamKind(
        String collection,
        String keyField,
        String keyPrefix,
        int entities,
        boolean patches,
        List<Field> fields,
        List<Template> questions) {
    /**
     * One field.
     *
     * @param values its choices; or one range such as {@code 5..90}; or {@code @} and the collection whose keys it has
     */
    record Field(String path, boolean changes, boolean optional, List<String> values) {}

    /** A question with blanks, and the operation and fields by which its answer is computed. */
    record Template(String operation, List<String> fields, String wording) {}

    static List<StreamKind> read(Path file) throws IOException {
        List<StreamKind> kinds = new ArrayList<>();
        for (String line : Files.readAllLines(file)) {
            String[] halves = line.split(": ", 2);
            List<String> words = List.of(halves[0].split(" ", -1));
            switch (words.get(0)) {
                case "collection" ->
                    kinds.add(new StreamKind(
                            words.get(1),
                            words.get(2),
                            words.get(3).equals("-") ? "" : words.get(3),
                            Integer.parseInt(words.get(4)),
                            words.contains("patches"),
                            new ArrayList<>(),
                            new ArrayList<>()));
                case "field" ->
                    kinds.get(kinds.size() - 1)
                            .fields()
                            .add(new Field(
                                    words.get(1),
                                    words.contains("changes"),
                                    words.contains("optional"),
                                    List.of(halves[1].split(" \\| ", -1))));
                case "" -> {}
                default ->
                    kinds.get(kinds.size() - 1)
                            .questions()
                            .add(new Template(words.get(0), words.subList(1, words.size()), halves[1]));
            }
        }
        return kinds;
    }

    String key(int entity) {
        return keyPrefix + (101 + 3 * entity);
    }
}
