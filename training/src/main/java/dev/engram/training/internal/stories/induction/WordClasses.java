package dev.engram.training.internal.stories.induction;

import dev.engram.machine.internal.model.Wording;
import dev.engram.training.internal.pairs.Tally;
import dev.engram.training.internal.stories.corpus.Corpus;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Guesses which words are names. Words that take each other's place in otherwise equal texts are one class. A class is of
 * names if a story nearly always has the member that its question or answer has. Verbs form classes too, so any other
 * class is only a candidate.
 */
final class WordClasses {
    private static final double ALWAYS = 0.96;
    private static final int MIN_USES = 3;
    private static final int LONGEST_NAME = 4;

    private final Map<String, Set<String>> classes = new TreeMap<>();
    private final Tally<String> trainingStories = new Tally<>();
    private final Echo asked = new Echo();
    private final Echo answered = new Echo();
    private final Set<List<String>> questions = new LinkedHashSet<>();
    private final Set<List<String>> texts = new LinkedHashSet<>();
    private final Set<List<String>> phrases = new HashSet<>();
    private final Set<String> names = new HashSet<>();
    private final Set<String> literals;

    /** How often the story has a word too, when the question or the answer has it. */
    private static final class Echo {
        final Tally<String> uses = new Tally<>();
        final Tally<String> echoes = new Tally<>();

        void add(String word, Set<String> story) {
            uses.add(word);
            echoes.add(word, story.contains(word) ? 1 : 0);
        }

        double share(Set<String> words) {
            int all = words.stream().mapToInt(uses::count).sum();
            return all < MIN_USES
                    ? 0
                    : (double) words.stream().mapToInt(echoes::count).sum() / all;
        }
    }

    /** @param literals words that are known to be no names */
    WordClasses(List<TrainingStory> all, Set<String> literals) {
        this.literals = literals;
        all.forEach(this::count);
        link(questions);
        link(texts.stream().filter(text -> !questions.contains(text)).toList());
        int rare = Corpus.leastCommon(all.size());
        classes.forEach((word, members) -> {
            boolean echoed =
                    answered.share(Set.of(word)) >= ALWAYS || (members.size() > 1 && asked.share(members) >= ALWAYS);
            names.addAll(echoed ? members : trainingStories.count(word) < rare ? Set.of(word) : Set.of());
        });
        addPhrases();
    }

    /** The ways to take the texts apart with the names that are sure, and some more. There are two if any names stand side by side. */
    List<Segmenter> segmenters(Set<String> more) {
        Set<String> all = new HashSet<>(names);
        all.addAll(more);
        Segmenter joining = new Segmenter(all, phrases, true);
        Segmenter parting = new Segmenter(all, phrases, false);
        return texts.stream().allMatch(text -> joining.spans(text).equals(parting.spans(text)))
                ? List.of(joining)
                : List.of(joining, parting);
    }

    /** The classes that may be names too: first those that questions have, then those with the most neighbours. */
    List<Set<String>> candidates() {
        return classes.values().stream()
                .distinct()
                .filter(members -> members.size() > 1 && !names.containsAll(members))
                .sorted(Comparator.comparingDouble((Set<String> members) -> -asked.share(members))
                        .thenComparingLong(members -> -neighbours(members)))
                .toList();
    }

    private void count(TrainingStory trainingStory) {
        Set<String> story = new HashSet<>();
        trainingStory.story().forEach(story::addAll);
        trainingStory.question().forEach(word -> asked.add(word, story));
        for (String answer : trainingStory.example().answers()) {
            List<String> words = TrainingStory.words(answer);
            if (words.size() == 1) {
                answered.add(words.get(0), story);
            } else if (words.size() > 1) {
                phrases.add(words);
            }
        }
        questions.add(trainingStory.question());
        texts.add(trainingStory.question());
        texts.addAll(trainingStory.story());
        story.addAll(trainingStory.question());
        story.forEach(trainingStories::add);
    }

    private void link(Collection<List<String>> alike) {
        Map<List<String>, String> firstFiller = new HashMap<>();
        for (List<String> text : alike) {
            for (int place = 0; place < text.size(); place++) {
                String word = text.get(place);
                if (!literals.contains(word)) {
                    merge(word, firstFiller.computeIfAbsent(frame(text, place, place + 1), frame -> word));
                }
            }
        }
    }

    private void merge(String word, String other) {
        Set<String> one = classes.computeIfAbsent(word, key -> new TreeSet<>(Set.of(key)));
        Set<String> two = classes.getOrDefault(other, one);
        if (!one.contains(other)) {
            Set<String> larger = one.size() > two.size() ? one : two;
            Set<String> smaller = one.size() > two.size() ? two : one;
            larger.addAll(smaller);
            smaller.forEach(member -> classes.put(member, larger));
        }
    }

    /** What stands in a question where others have a name is a name too, if one of its words occurs nowhere else. */
    private void addPhrases() {
        Set<List<String>> frames = new HashSet<>();
        Segmenter segmenter = segmenters(Set.of()).get(0);
        questions.forEach(question ->
                segmenter.spans(question).forEach(span -> frames.add(frame(question, span.from(), span.to()))));
        Set<List<String>> fillers = new HashSet<>();
        for (List<String> question : questions) {
            for (int from = 0; from < question.size(); from++) {
                for (int to = from + 1; to <= Math.min(question.size(), from + LONGEST_NAME); to++) {
                    if (frames.contains(frame(question, from, to))) {
                        fillers.add(question.subList(from, to));
                    }
                }
            }
        }
        fillers.stream()
                .filter(filler -> filler.stream().anyMatch(word -> isOwn(word, filler)))
                .forEach(phrases::add);
    }

    private boolean isOwn(String word, List<String> phrase) {
        return !names.contains(word)
                && !literals.contains(word)
                && asked.share(Set.of(word)) >= ALWAYS
                && texts.stream()
                        .allMatch(text -> !text.contains(word) || Collections.indexOfSubList(text, phrase) >= 0);
    }

    /** Names meet many verbs, and a verb meets few words but names. */
    private long neighbours(Set<String> members) {
        return texts.stream()
                .flatMap(text -> IntStream.range(0, text.size())
                        .filter(i -> members.contains(text.get(i)))
                        .boxed()
                        .flatMap(i -> text.subList(Math.max(0, i - 1), Math.min(text.size(), i + 2)).stream()))
                .filter(word -> !members.contains(word) && !names.contains(word))
                .distinct()
                .count();
    }

    private static List<String> frame(List<String> text, int from, int to) {
        List<String> frame = new ArrayList<>(text.subList(0, from));
        frame.add(Wording.BLANK);
        frame.addAll(text.subList(to, text.size()));
        return frame;
    }
}
