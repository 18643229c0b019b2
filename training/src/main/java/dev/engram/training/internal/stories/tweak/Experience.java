package dev.engram.training.internal.stories.tweak;

import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.stories.Script;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The replay buffer: the tuples and programs that were rewarded. A model file keeps it, so that a model which is taught
 * more rehearses what it knew. It holds wordings, and none of the names that filled them.
 *
 * @param silent wordings that state no fact
 * @param scripts for each wording of a question, in the order in which to try them
 * @param shapes for a relation, what its longer names look like to a network, such as {@code _ _} or {@code _ of _}
 */
public record Experience(
        Structure structure,
        NavigableSet<Wording> silent,
        NavigableMap<Wording, List<Script.Rated>> scripts,
        NavigableMap<Integer, NavigableSet<Wording>> shapes) {
    /** A wording that so many stories have, and that no program needs, states no fact. */
    private static final int SILENT_STORIES = 40;

    public static final Experience NONE =
            new Experience(Structure.EMPTY, new TreeSet<>(), new TreeMap<>(), new TreeMap<>());

    /** The words that are part of a wording that means something, and so are no names. */
    public Set<String> literals() {
        return Stream.concat(structure.templates().keySet().stream(), scripts.keySet().stream())
                .flatMap(wording -> wording.literals().stream())
                .collect(Collectors.toSet());
    }

    /** What the names of some relations look like. One word is always among them. */
    public List<Wording> shapesOf(Stream<Integer> relations) {
        return Stream.concat(
                        Stream.of(new Wording(Wording.BLANK)),
                        relations.flatMap(relation -> shapes.getOrDefault(relation, new TreeSet<>()).stream()))
                .distinct()
                .toList();
    }

    /** Having also seen some relations learned from texts with these names, which are word keys with spaces between. */
    public Experience withNames(Set<Integer> relations, Stream<String> names) {
        Set<String> literals = new HashSet<>(literals());
        silent.forEach(wording -> literals.addAll(wording.literals()));
        List<Wording> seen = names.distinct()
                .map(name -> Wording.of(new Wording(name)
                        .words().stream()
                                .map(word -> literals.contains(word) ? word : Wording.BLANK)
                                .toList()))
                .filter(shape -> shape.blanks() > 0 && shape.words().size() > 1)
                .toList();
        NavigableMap<Integer, NavigableSet<Wording>> all = new TreeMap<>(shapes);
        for (int relation : seen.isEmpty() ? Set.<Integer>of() : relations) {
            NavigableSet<Wording> own = new TreeSet<>(seen);
            own.addAll(shapes.getOrDefault(relation, own));
            all.put(relation, own);
        }
        return new Experience(structure, silent, scripts, all);
    }

    /**
     * The wordings that state no fact: those known already, and those that stories had and no program needed. A rarer one made of
     * the words of stating ones is left out, since it may be a fact that no question happened to need.
     *
     * @param stories for each wording of a sentence, how many stories had it
     */
    public NavigableSet<Wording> silentAfter(Set<Wording> stating, Map<Wording, Integer> stories) {
        Set<String> literals =
                stating.stream().flatMap(wording -> wording.literals().stream()).collect(Collectors.toSet());
        NavigableSet<Wording> all = new TreeSet<>(silent);
        stories.forEach((wording, count) -> {
            if (count >= SILENT_STORIES || !literals.containsAll(wording.literals())) {
                all.add(wording);
            }
        });
        all.removeAll(stating);
        return all;
    }

    /** A wording's new scripts, and then those of its old ones that are not among them. */
    public static List<Script.Rated> newThenOld(List<Script.Rated> fresh, List<Script.Rated> old) {
        List<Script> kept = fresh.stream().map(Script.Rated::script).toList();
        return Stream.concat(fresh.stream(), old.stream().filter(rated -> !kept.contains(rated.script())))
                .toList();
    }
}
