package dev.engram.machine.internal.induction;

import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.corpus.Corpus;
import dev.engram.machine.internal.model.Example;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An example, as word keys. */
record Tale(Example example, List<String> question, List<List<String>> story) {
    /** Only the latest sentences of a longer story are read. */
    private static final int MOST_SENTENCES = 320;

    /** Equal sentences become the same list. */
    static List<Tale> of(List<Example> examples) {
        Map<String, List<String>> known = new HashMap<>();
        return examples.stream()
                .map(example -> new Tale(
                        example,
                        words(example.question()),
                        example
                                .story()
                                .subList(
                                        Math.max(0, example.story().size() - MOST_SENTENCES),
                                        example.story().size())
                                .stream()
                                .map(sentence -> known.computeIfAbsent(sentence, Tale::words))
                                .toList()))
                .toList();
    }

    /** None, if the text is too long to learn from. */
    static List<String> words(String text) {
        List<String> keys = Word.keys(Word.split(text));
        return keys.size() <= Corpus.MAX_UNITS ? keys : List.of();
    }
}
