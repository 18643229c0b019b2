package dev.engram.training.internal.english.facts;

import dev.engram.machine.internal.encode.prose.Mood;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.encode.prose.Role;
import dev.engram.training.internal.english.Resource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A model-written sentence with its facts: {@code SENTENCE || subject | relation | object | qualifier || ...}. Each field is words of
 * the sentence, or {@code -} for none, and {@code " ; "} parts the members of a list. A fact that starts with {@code !} ends something,
 * with {@code ?} only supposes, and with {@code =} gives another name.
 */
public record Stated(String text, List<Fact> facts) {
    private static final Map<String, Mood> MOODS = Map.of("! ", Mood.ENDS, "? ", Mood.SUPPOSES, "= ", Mood.NAMES);

    /** One of its facts. The relation's words need not stand together. */
    public record Fact(
            Mood mood, List<String> subjects, String relation, List<String> objects, List<String> qualifiers) {
        /** Returns whether its words were found. Of several places, it takes those that lie closest together. */
        boolean addTo(Labels labels) {
            String text = labels.sentence.text();
            List<String> ends =
                    Stream.concat(subjects.stream(), objects.stream()).toList();
            List<String> words = List.of(relation.split(" ", -1));
            Optional<List<Range>> placed = places(text, words.get(0)).stream()
                    .filter(first -> labels.frames.stream()
                            .noneMatch(frame ->
                                    labels.sentence.range(frame.predicate()).equals(first)))
                    .filter(first -> ends.stream()
                            .allMatch(end -> nearest(text, end, first).isPresent()))
                    .map(first -> following(text, first, words))
                    .filter(ranges -> ranges.size() == words.size())
                    .min(Comparator.comparingInt(ranges -> spread(text, ends, ranges)));
            placed.flatMap(ranges -> frame(labels, ranges)).ifPresent(frame -> {
                Range predicate = labels.sentence.range(frame.predicate());
                BiConsumer<List<String>, Role> mark = (phrases, role) -> phrases.forEach(
                        phrase -> nearest(text, phrase, predicate).ifPresent(range -> labels.mark(frame, range, role)));
                mark.accept(subjects, Role.SUBJECT_START);
                mark.accept(objects, Role.OBJECT_START);
                mark.accept(qualifiers, Role.QUALIFIER_START);
            });
            return placed.isPresent();
        }

        private Optional<Labels.Frame> frame(Labels labels, List<Range> ranges) {
            List<Integer> tokens = ranges.stream()
                    .flatMapToInt(range -> Arrays.stream(labels.sentence.touching(range)))
                    .boxed()
                    .toList();
            return tokens.size() == 1
                    ? Optional.of(labels.addFrame(tokens.get(0), mood, tokens))
                    : labels.addFrame(mood, tokens);
        }
    }

    public static Stated parse(String line) {
        List<String> parts = List.of(line.split(" \\|\\| ", -1));
        List<Fact> facts = new ArrayList<>();
        for (String part : parts.subList(1, parts.size())) {
            Mood mood = MOODS.getOrDefault(part.substring(0, Math.min(2, part.length())), Mood.ASSERTS);
            List<String> fields = Resource.split(mood == Mood.ASSERTS ? part : part.substring(2), "\\|");
            if (fields.size() >= 3) {
                facts.add(new Fact(
                        mood,
                        members(fields.get(0)),
                        fields.get(1),
                        members(fields.get(2)),
                        fields.subList(3, fields.size())));
            }
        }
        return new Stated(parts.get(0), facts);
    }

    /** Its subjects and objects, the longest first. */
    List<String> ends() {
        return facts.stream()
                .flatMap(fact -> Stream.concat(fact.subjects().stream(), fact.objects().stream()))
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .toList();
    }

    /** Null if some fact's words are not in its sentence. */
    @Nullable
    Labels labels() {
        Labels labels = new Labels(text);
        return facts.stream().allMatch(fact -> fact.addTo(labels)) ? labels.complete() : null;
    }

    /** What matches some words only where they are whole. */
    static Pattern whole(String words) {
        String edge = "[\\p{L}\\p{N}]";
        return Pattern.compile((Character.isLetterOrDigit(words.charAt(0)) ? "(?<!" + edge + ")" : "")
                + Pattern.quote(words)
                + (Character.isLetterOrDigit(words.charAt(words.length() - 1)) ? "(?!" + edge + ")" : ""));
    }

    private static List<String> members(String field) {
        return field.equals("-") ? List.of() : Resource.split(field, " ; ");
    }

    private static List<Range> places(String text, String words) {
        return whole(words)
                .matcher(text)
                .results()
                .map(found -> new Range(found.start(), found.end()))
                .toList();
    }

    private static Optional<Range> nearest(String text, String words, Range other) {
        return places(text, words).stream()
                .filter(place -> !place.overlaps(other))
                .min(Comparator.comparingInt(place -> gap(place, other)));
    }

    private static List<Range> following(String text, Range first, List<String> words) {
        List<Range> ranges = new ArrayList<>(List.of(first));
        for (String word : words.subList(1, words.size())) {
            int from = ranges.get(ranges.size() - 1).end();
            places(text, word).stream()
                    .filter(place -> place.start() >= from)
                    .findFirst()
                    .ifPresent(ranges::add);
        }
        return ranges;
    }

    private static int spread(String text, List<String> ends, List<Range> relation) {
        Range first = relation.get(0);
        return 2 * gap(first, relation.get(relation.size() - 1))
                + ends.stream()
                        .mapToInt(end -> gap(nearest(text, end, first).orElseThrow(), first))
                        .sum();
    }

    private static int gap(Range one, Range other) {
        return Math.max(0, Math.max(one.start() - other.end(), other.start() - one.end()));
    }
}
