package dev.engram.machine.internal.plan.tables;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.EntityOutline;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.cells.Column;
import dev.engram.machine.internal.cells.Grid;
import dev.engram.machine.internal.cells.Spelling;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a question's words meet the fields and values of the entity that it names.
 *
 * @param name the entity's, as the question writes it
 */
record EntityWords(String text, String name, EntityOutline entity) {
    /** A value of a field, and the words of the question that spell it. */
    record Landmark(String field, String value, int start, int end, boolean wasItsOwn) {}

    /** The longest value that the question spells out, for each field that has it. */
    List<Landmark> landmarks() {
        List<Word> words = Spelling.split(text.replace(name, " ".repeat(name.length())));
        List<String> keys = Word.keys(words).stream().map(Spelling::key).toList();
        Map<String, Landmark> found = new LinkedHashMap<>();
        for (Column column : Grid.of(entity.sample()).columns().stream().skip(1).toList()) {
            Set<String> own = entity.had().getOrDefault(column.name(), Set.of());
            for (String value : Stream.concat(
                            own.stream(), column.values().stream().flatMap(cell -> column.items(cell).stream()))
                    .toList()) {
                List<String> wanted = Spelling.keys(value);
                int first = wanted.isEmpty() ? -1 : Collections.indexOfSubList(keys, wanted);
                if (first >= 0
                        && !Terms.isFunctionWord(Symbol.of(value).key())
                        && !nameKeys(column.name()).containsAll(wanted)) {
                    Landmark landmark = new Landmark(
                            column.name(),
                            value,
                            words.get(first).start(),
                            words.get(first + wanted.size() - 1).end(),
                            own.contains(value));
                    found.merge(column.name(), landmark, (one, other) -> length(other) > length(one) ? other : one);
                }
            }
        }
        int longest =
                found.values().stream().mapToInt(EntityWords::length).max().orElse(0);
        return found.values().stream()
                .filter(landmark -> length(landmark) == longest)
                .toList();
    }

    /** The fields whose names have the most of the question's words, but for those of the collection's own name. */
    List<Column> namedColumns() {
        List<String> words = content();
        Map<Double, List<Column>> byShare = Grid.of(entity.sample()).columns().stream()
                .skip(1)
                .collect(Collectors.groupingBy(column -> {
                    List<String> keys = nameKeys(column.name());
                    long shared = keys.stream()
                            .filter(key ->
                                    words.stream().anyMatch(word -> word.equals(key) || Spelling.areNear(word, key)))
                            .count();
                    return shared == 0 ? 0 : shared + 1.0 / (1 + keys.size());
                }));
        return byShare.entrySet().stream()
                .filter(share -> share.getKey() > 0)
                .max(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .orElse(List.of());
    }

    /** How many of its words are of neither a field's name nor a value. */
    long leftOver(String field, String value) {
        List<String> known = Stream.concat(nameKeys(field).stream(), Spelling.keys(value).stream())
                .toList();
        return content().stream()
                .filter(word -> known.stream().noneMatch(key -> key.equals(word) || Spelling.areNear(word, key)))
                .count();
    }

    /** The keys of its words, but for function words and those that name the entity or its collection. */
    private List<String> content() {
        List<String> topic = nameKeys(entity.sample().columns().get(0));
        return Word.keys(Spelling.split(text.replace(name, " ").replaceAll("['’]s\\b", ""))).stream()
                .filter(word -> !Terms.isFunctionWord(word))
                .map(Spelling::key)
                .filter(key -> !topic.contains(key))
                .toList();
    }

    /** Whether it has a name or a number that is no value of any field. */
    boolean hasStrangeName() {
        return text.replace(name, " ").substring(1).matches(".*[\\p{Lu}\\d].*");
    }

    boolean has(Pattern words) {
        return matches(words).findAny().isPresent();
    }

    /** A word of a field's name, as in "first name", is no marker. */
    Stream<MatchResult> matches(Pattern words) {
        List<String> keys = Spelling.keys(text);
        return words.matcher(text.replace(name, " ".repeat(name.length())))
                .results()
                .filter(marker -> entity.sample().columns().stream()
                        .map(EntityWords::nameKeys)
                        .noneMatch(
                                field -> field.containsAll(Spelling.keys(marker.group())) && keys.containsAll(field)));
    }

    String without(int start, int end) {
        return (text.substring(0, start) + text.substring(end)).replaceAll(" +(?=[ ?])", "");
    }

    private static List<String> nameKeys(String field) {
        return Heading.words(field).stream()
                .filter(word -> !Terms.isFunctionWord(word))
                .map(Spelling::key)
                .toList();
    }

    private static int length(Landmark landmark) {
        return landmark.end() - landmark.start();
    }
}
