package dev.engram.training.internal.stories.tweak;

import dev.engram.machine.internal.encode.stories.Template;
import dev.engram.machine.internal.model.Wording;
import dev.engram.training.internal.pairs.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Carries over to all wordings what several show about words that do not change the meaning. If "_ dropped the _" and "_ left the
 * _" mean the same with "there" as without, then "_ got the _ there" does without it too. If "then she" can stand for
 * the first name of some wordings, it can for the others.
 */
public final class Analogies {
    private static final int LONGEST_EDGE = 4;
    private static final int MIN_SHOWN = 2;
    private static final int MIN_FILLERS = 10;
    private static final int MOST_WORDINGS = 3000;

    private final Experience experience;
    private final NavigableMap<Wording, List<Template>> known;
    private final NavigableMap<Wording, List<Template>> all;

    private Analogies(Experience experience) {
        this.experience = experience;
        this.known = experience.structure().templates();
        this.all = new TreeMap<>(known);
    }

    /** The structure, with templates for the wordings that follow by analogy. */
    public static Structure extend(Experience experience) {
        Analogies analogies = new Analogies(experience);
        analogies.openUp();
        analogies.varyOptional(true);
        analogies.varyOptional(false);
        IntStream.range(0, LONGEST_EDGE).forEach(analogies::usePronouns);
        return new Structure(
                experience.structure().schema(),
                analogies.all,
                experience.structure().topics());
    }

    /** A place that many words fill, none of which changes the meaning, can be filled by any: "in 1998". */
    private void openUp() {
        Map<Wording, Tally<List<Template>>> frames = new TreeMap<>();
        known.forEach((wording, stated) -> {
            List<String> words = wording.words();
            int blanksBefore = 0;
            for (int place = 0; place < words.size(); place++) {
                if (words.get(place).equals(Wording.BLANK)) {
                    blanksBefore++;
                    continue;
                }
                List<String> frame = new ArrayList<>(words);
                frame.set(place, Wording.BLANK);
                frames.computeIfAbsent(Wording.of(frame), key -> new Tally<>()).add(withBlankAt(blanksBefore, stated));
            }
        });
        frames.forEach((frame, meanings) -> {
            if (meanings.top(2).size() == 1 && meanings.count(meanings.winner()) >= MIN_FILLERS) {
                add(frame.words(), meanings.winner());
            }
        });
    }

    private static List<Template> withBlankAt(int added, List<Template> stated) {
        return stated.stream()
                .map(template -> template.renumbered(blank -> blank >= added ? blank + 1 : blank))
                .toList();
    }

    private void varyOptional(boolean atEnd) {
        List<List<String>> edges = edges(atEnd, (rest, stated) -> stated.equals(known.get(Wording.of(rest))));
        NavigableMap<Wording, List<Template>> bare = new TreeMap<>();
        all.forEach((wording, stated) -> {
            List<String> words = wording.words();
            int cut = edges.stream()
                    .filter(edge -> edge.size() < words.size() && edge.equals(edge(words, edge.size(), atEnd)))
                    .mapToInt(List::size)
                    .max()
                    .orElse(0);
            bare.putIfAbsent(Wording.of(edge(words, words.size() - cut, !atEnd)), stated);
        });
        bare.forEach((wording, stated) -> add(wording.words(), stated));
        for (List<String> edge : edges) {
            bare.forEach((wording, stated) ->
                    add(atEnd ? concat(wording.words(), edge) : concat(edge, wording.words()), stated));
        }
    }

    /** @param place how many words stand before the first name, as the verb does in some languages */
    private void usePronouns(int place) {
        Tally<List<String>> seen = new Tally<>();
        known.forEach((wording, stated) -> {
            List<String> words = wording.words();
            for (int end = place + 1;
                    end <= Math.min(place + LONGEST_EDGE, words.size())
                            && !words.subList(0, end).contains(Wording.BLANK);
                    end++) {
                List<Template> named = known.get(Wording.of(replaced(words, place, end, List.of(Wording.BLANK))));
                if (named != null && usesFirstBlank(named) && fromContext(named).equals(stated)) {
                    seen.add(words.subList(place, end));
                }
            }
        });
        List<List<String>> shown = often(seen);
        // What "then she" and "afterwards she" have in common will do alone.
        Tally<List<String>> lastWords = new Tally<>();
        shown.forEach(run -> lastWords.add(edge(run, 1, true)));
        List<List<String>> pronouns =
                Stream.concat(shown.stream(), often(lastWords).stream()).toList();
        new TreeMap<>(all).forEach((wording, stated) -> {
            if (usesFirstBlank(stated) && wording.words().indexOf(Wording.BLANK) == place) {
                pronouns.forEach(run -> add(replaced(wording.words(), place, place + 1, run), fromContext(stated)));
            }
        });
    }

    private static List<String> replaced(List<String> words, int from, int to, List<String> run) {
        return concat(concat(words.subList(0, from), run), words.subList(to, words.size()));
    }

    /** The runs of words at one end of known wordings, for which the rest passes a test in several of them. */
    private List<List<String>> edges(boolean atEnd, BiPredicate<List<String>, List<Template>> test) {
        Tally<List<String>> shown = new Tally<>();
        known.forEach((wording, stated) -> {
            List<String> words = wording.words();
            for (int length = 1; length <= LONGEST_EDGE && length < words.size(); length++) {
                List<String> edge = edge(words, length, atEnd);
                if (!edge.contains(Wording.BLANK) && test.test(edge(words, words.size() - length, !atEnd), stated)) {
                    shown.add(edge);
                }
            }
        });
        return often(shown);
    }

    private static List<List<String>> often(Tally<List<String>> shown) {
        return shown.top(MOST_WORDINGS).stream()
                .filter(edge -> shown.count(edge) >= MIN_SHOWN)
                .toList();
    }

    private void add(List<String> words, List<Template> stated) {
        Wording wording = Wording.of(words);
        if (all.size() < MOST_WORDINGS
                && !wording.literals().isEmpty()
                && !experience.silent().contains(wording)) {
            all.putIfAbsent(wording, stated);
        }
    }

    /** The same facts, where the first blank has become a pronoun. */
    private static List<Template> fromContext(List<Template> stated) {
        return stated.stream()
                .map(template -> template.renumbered(blank -> blank - 1))
                .toList();
    }

    /** Whether a pronoun could take its place. */
    private static boolean usesFirstBlank(List<Template> stated) {
        return stated.stream().anyMatch(template -> template.earlier() == 0)
                && stated.stream()
                        .noneMatch(template -> template.earlier() == Template.CONTEXT
                                || template.with().contains(0)
                                || template.or().contains(0));
    }

    private static List<String> edge(List<String> words, int length, boolean atEnd) {
        return atEnd ? words.subList(words.size() - length, words.size()) : words.subList(0, length);
    }

    private static List<String> concat(List<String> first, List<String> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
