package dev.engram.training.internal.stories.induction;

import dev.engram.index.internal.facts.Word;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.stories.corpus.Corpus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An example, as word keys. */
record TrainingStory(Example example, List<String> question, List<List<String>> story) {
    /** Only the latest sentences of a longer story are read. */
    private static final int MOST_SENTENCES = 320;

    /** Equal sentences become the same list. */
    static List<TrainingStory> of(List<Example> examples) {
        Map<String, List<String>> known = new HashMap<>();
        return examples.stream()
                .map(example -> new TrainingStory(
                        example,
                        words(example.question()),
                        example
                                .story()
                                .subList(
                                        Math.max(0, example.story().size() - MOST_SENTENCES),
                                        example.story().size())
                                .stream()
                                .map(sentence -> known.computeIfAbsent(sentence, TrainingStory::words))
                                .toList()))
                .toList();
    }

    /** None, if the text is too long to learn from. */
    static List<String> words(String text) {
        List<String> keys = Word.keys(Word.split(text));
        return keys.size() <= Corpus.MAX_UNITS ? keys : List.of();
    }
}
