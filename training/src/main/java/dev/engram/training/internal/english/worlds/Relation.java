package dev.engram.training.internal.english.worlds;

import dev.engram.training.internal.english.Resource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * What can hold between two kinds of thing, and the ways to say so.
 *
 * @param questions in which S or O stands for the thing that is named
 * @param superlatives for a quantity: the words for the least and for the most, with a slash between them
 */
record Relation(
        Kind subject,
        Kind object,
        List<Verb> verbs,
        List<Noun> subjectNouns,
        List<Noun> objectNouns,
        List<String> questions,
        List<String> superlatives) {
    /** All that the resources have. */
    static List<Relation> readAll() {
        Map<String, List<String>> irregular = new HashMap<>();
        Resource.lines("worlds/irregular.txt")
                .map(line -> Resource.split(line.get(0), " "))
                .forEach(forms -> irregular.put(forms.get(0), forms));
        Map<String, Kind> kinds = Resource.lines("worlds/kinds.txt")
                .map(line -> new Kind(
                        line.get(0), line.get(1), line.get(2), nouns(line.get(3)), Resource.split(line.get(4), ",")))
                .collect(Collectors.toMap(Kind::name, kind -> kind));
        return Resource.lines("worlds/relations.txt")
                .map(line -> new Relation(
                        Objects.requireNonNull(
                                kinds.get(Resource.split(line.get(0), " ").get(0))),
                        Objects.requireNonNull(
                                kinds.get(Resource.split(line.get(0), " ").get(1))),
                        Resource.split(line.get(1), ",").stream()
                                .map(verb -> Verb.parse(verb, irregular))
                                .toList(),
                        nouns(line.get(2)),
                        nouns(line.get(3)),
                        Resource.split(line.size() > 4 ? line.get(4) : "", ";"),
                        Resource.split(line.size() > 5 ? line.get(5) : "", ",")))
                .toList();
    }

    private static List<Noun> nouns(String field) {
        return Resource.split(field, ",").stream().map(Noun::parse).toList();
    }
}
