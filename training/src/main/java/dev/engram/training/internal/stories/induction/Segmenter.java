package dev.engram.training.internal.stories.induction;

import dev.engram.machine.internal.model.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Takes texts apart into a wording and its names. A name is a phrase, or a name word.
 *
 * @param joinsRuns whether name words that stand side by side are one name, as in "pink square", or several, as in "Mary milk took"
 */
record Segmenter(Set<String> words, Set<List<String>> phrases, boolean joinsRuns) {
    private static final int LONGEST_PHRASE = 6;

    record Span(int from, int to) {}

    /** @param names each is word keys with spaces between */
    record Parts(Wording wording, List<String> names) {}

    Parts parts(List<String> text) {
        List<String> pattern = new ArrayList<>();
        List<String> names = new ArrayList<>();
        int done = 0;
        for (Span span : spans(text)) {
            pattern.addAll(text.subList(done, span.from));
            pattern.add(Wording.BLANK);
            names.add(String.join(" ", text.subList(span.from, span.to)));
            done = span.to;
        }
        pattern.addAll(text.subList(done, text.size()));
        return new Parts(Wording.of(pattern), names);
    }

    List<Span> spans(List<String> text) {
        List<Span> spans = new ArrayList<>();
        int from = 0;
        while (from < text.size()) {
            int to = Math.min(text.size(), from + LONGEST_PHRASE);
            while (to > from && !phrases.contains(text.subList(from, to))) {
                to--;
            }
            boolean isPhrase = to > from;
            while (!isPhrase && to < (joinsRuns ? text.size() : from + 1) && words.contains(text.get(to))) {
                to++;
            }
            if (to > from) {
                spans.add(new Span(from, to));
            }
            from = Math.max(to, from + 1);
        }
        return spans;
    }
}
