package dev.engram.training.internal.stories.corpus;

import dev.engram.index.internal.facts.Word;
import dev.engram.training.internal.pairs.Example;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The lessons of one training run, and the counts of their units. */
public final class Corpus {
    /** A longer story is narrowed to the sentences nearest to its question. */
    static final int MAX_SENTENCES = 80;

    /** A longer text teaches nothing: it is kept as an empty one. */
    public static final int MAX_UNITS = 40;

    private final List<StoryLesson> lessons = new ArrayList<>();
    private final Map<List<String>, Text> texts = new LinkedHashMap<>();
    private final Map<String, Integer> lessonCounts = new HashMap<>();
    private final Map<String, String> spellings = new HashMap<>();

    public Corpus(List<Example> examples) {
        Map<String, List<String>> split = new HashMap<>();
        List<Phrases.Words> words = new ArrayList<>();
        List<String> story = List.of();
        Narrowing narrowing = new Narrowing(List.of());
        for (Example example : examples) {
            List<String> question = Word.keys(Word.split(example.question()));
            // Questions about the same documents share one story, which may be long.
            if (!example.story().equals(story)) {
                story = example.story();
                narrowing = new Narrowing(Narrowing.latest(story).stream()
                        .map(sentence -> split.computeIfAbsent(sentence, text -> Word.keys(Word.split(text))))
                        .toList());
            }
            List<List<String>> answers = new ArrayList<>();
            for (String answer : example.answers()) {
                List<String> keys = Word.keys(Word.split(answer));
                answers.add(keys);
                spellings.putIfAbsent(String.join(" ", keys), answer.strip());
            }
            words.add(new Phrases.Words(question, answers, narrowing.around(question)));
        }
        Phrases phrases = new Phrases(words);
        Map<List<String>, Text> known = new HashMap<>();
        for (Phrases.Words example : words) {
            add(new StoryLesson(
                    lessons.size(),
                    text(phrases.join(example.question())),
                    example.answers().stream()
                            .map(answer -> String.join(" ", answer))
                            .distinct()
                            .toList(),
                    example.story().stream()
                            .map(sentence -> known.computeIfAbsent(sentence, keys -> text(phrases.join(keys))))
                            .toList()));
        }
    }

    public List<StoryLesson> lessons() {
        return lessons;
    }

    /** The distinct sentences. */
    public List<Text> sentences() {
        Map<Integer, Text> sentences = new TreeMap<>();
        lessons.forEach(lesson -> lesson.story().forEach(text -> sentences.put(text.id(), text)));
        return List.copyOf(sentences.values());
    }

    /** The distinct sentences and questions, in the order of their ids. */
    public List<Text> texts() {
        return List.copyOf(texts.values());
    }

    /** Whether too few lessons have this unit for anything to be learned about it. */
    public boolean isRare(String unit) {
        return lessonCounts.getOrDefault(unit, 0) < leastCommon(lessons.size());
    }

    /** Of so many examples, how many must have a word for it not to be rare. */
    public static int leastCommon(int examples) {
        return Math.max(3, Math.min(examples, 2000) / 200);
    }

    /** The units that are not rare, the commonest first. */
    public List<String> commonest(int limit) {
        return lessonCounts.keySet().stream()
                .filter(unit -> !isRare(unit))
                .sorted(Comparator.comparing((String unit) -> lessonCounts.getOrDefault(unit, 0))
                        .reversed()
                        .thenComparing(Comparator.naturalOrder()))
                .limit(limit)
                .toList();
    }

    /** A unit as an answer wrote it, if one did. */
    public String spelling(String unit) {
        return spellings.getOrDefault(unit, unit);
    }

    private void add(StoryLesson lesson) {
        lessons.add(lesson);
        Set<String> units = new HashSet<>(lesson.question().units());
        units.addAll(lesson.answers());
        lesson.story().forEach(sentence -> units.addAll(sentence.units()));
        units.forEach(unit -> lessonCounts.merge(unit, 1, Integer::sum));
    }

    private Text text(List<String> units) {
        List<String> kept = units.size() <= MAX_UNITS ? units : List.of();
        int id = texts.size();
        return texts.computeIfAbsent(kept, key -> new Text(id, key));
    }
}
