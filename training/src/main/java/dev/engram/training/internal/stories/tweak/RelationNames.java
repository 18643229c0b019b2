package dev.engram.training.internal.stories.tweak;

import dev.engram.machine.internal.encode.stories.Schema;
import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.model.Wording;
import dev.engram.training.internal.pairs.Tally;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Names each relation after its own words, for people who read programs. Nothing else depends on the choice. */
public final class RelationNames {
    /** Longer words tend to say more, up to about here. */
    private static final int TELLING_LENGTH = 4;

    /** A wording of more words is cut down to those that are its own. */
    private static final int SHORT = 3;

    private final Map<Wording, List<Template>> templates;
    private final Tally<Wording> uses;
    private final Set<String> taken = new HashSet<>();

    public RelationNames(Map<Wording, List<Template>> templates, Tally<Wording> uses, List<Schema.Relation> named) {
        this.templates = templates;
        this.uses = uses;
        named.forEach(relation -> taken.add(relation.name()));
    }

    /** The commonest word that sets some of its wordings apart, as "went"; failing that, a whole one, as "is-a". */
    public String name(int relation) {
        List<Wording> own = wordings(relation);
        Set<String> foreign = new HashSet<>();
        templates.forEach((wording, stated) -> foreign.addAll(
                stated.stream().anyMatch(template -> template.relation() == relation && !template.ends())
                        ? List.of()
                        : wording.literals()));
        Tally<String> candidates = new Tally<>();
        for (Wording wording : own) {
            for (String word : wording.literals()) {
                if (!foreign.contains(word)
                        && !own.stream().allMatch(other -> other.literals().contains(word))) {
                    int telling = Math.min(word.length(), TELLING_LENGTH);
                    candidates.add(word, uses.count(wording) * telling * telling);
                }
            }
        }
        // No wording states a relation that its program is best without, as when its question never has an answer.
        List<String> whole = own.isEmpty() ? List.of() : own.get(0).literals();
        List<String> peculiar = whole.stream()
                .filter(word -> !foreign.contains(word) && Collections.frequency(whole, word) == 1)
                .toList();
        String name = candidates.top(1).stream()
                .findFirst()
                .orElse(String.join("-", whole.size() <= SHORT || peculiar.isEmpty() ? whole : peculiar));
        String stem = name.isEmpty() ? "relation" : name;
        String unique = stem;
        for (int number = 2; !taken.add(unique); number++) {
            unique = stem + "-" + number;
        }
        return unique;
    }

    /** Those that begin a tuple and read from subject to object, if there are any. */
    private List<Wording> wordings(int relation) {
        List<Wording> plain = wordings(relation, RelationNames::isPlain);
        return plain.isEmpty() ? wordings(relation, template -> true) : plain;
    }

    private List<Wording> wordings(int relation, Predicate<Template> test) {
        return templates.entrySet().stream()
                .filter(entry -> entry.getValue().stream().anyMatch(template -> template.relation() == relation))
                .filter(entry -> entry.getValue().stream()
                        .filter(template -> template.relation() == relation)
                        .allMatch(test))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static boolean isPlain(Template template) {
        return !template.ends() && !template.subjectLast() && template.earlier() != Template.CONTEXT;
    }
}
