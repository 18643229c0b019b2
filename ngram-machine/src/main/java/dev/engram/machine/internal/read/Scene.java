package dev.engram.machine.internal.read;

import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A passage as the networks are shown it: under its headings, after the turn that it answers, and with names for "I" and "you". */
final class Scene {
    private final List<String> path;
    private final Voice speakers;
    private final UnaryOperator<String> naming;
    private final String prompt;

    /** Places in {@link #text}. */
    private final int endOfPath;

    private final int endOfPrompt;
    private final int firstLine;
    private final Set<String> settingTerms;
    private final List<Line> lines = new ArrayList<>();

    /**
     * @param prompt the end of the turn before, as {@link Premise} gives it; or empty
     * @param naming puts names in the place of pronouns and of other names
     * @param gaps for each sentence, the text before it
     */
    Scene(
            List<String> path,
            String prompt,
            Voice speakers,
            UnaryOperator<String> naming,
            List<Excerpt> sentences,
            List<String> gaps) {
        this.path = path;
        this.prompt = prompt;
        this.speakers = speakers;
        this.naming = naming;
        this.endOfPath = Premise.of(path, "", null, "").length();
        this.endOfPrompt = Premise.of(path, prompt, null, "").length();
        this.firstLine = show("", true).length();
        this.settingTerms = Set.copyOf(Terms.of(show("", false)));
        for (int i = 0; i < sentences.size(); i++) {
            lines.add(new Line(this, sentences.get(i), gaps.get(i), naming));
        }
    }

    /** Two passages as one, each after its own setting. */
    static Scene joined(Scene first, Scene second) {
        Scene both = new Scene(List.of(), "", Voice.NOBODY, text -> text, List.of(), List.of());
        for (Scene part : List.of(first, second)) {
            for (Line line : part.lines) {
                String text = line.equals(part.lines.get(0)) ? part.show(line.text(), false) : line.text();
                both.lines.add(new Line(both, line.excerpt(), "", wording -> text));
            }
        }
        return both;
    }

    /** One of its lines in the same setting, for the reader to see without the others. */
    Scene only(Line line) {
        return new Scene(path, prompt, speakers, naming, List.of(line.excerpt()), List.of(""));
    }

    List<Line> lines() {
        return lines;
    }

    Voice speakers() {
        return speakers;
    }

    /** Whether the turn before it asks something. */
    boolean isReply() {
        return prompt.endsWith("?");
    }

    /** Those of its title, headings and speaker. */
    Set<String> settingTerms() {
        return settingTerms;
    }

    /** Some of its words in their setting. */
    String show(String words, boolean prompted) {
        return Premise.of(path, prompted ? prompt : "", speakers.speaker(), words);
    }

    /** All that the reader reads. */
    String text() {
        return show(lines.stream().map(Line::text).collect(Collectors.joining(" ")), true);
    }

    /** Where a line starts in {@link #text}. */
    int start(Line line) {
        return firstLine
                + lines.subList(0, lines.indexOf(line)).stream()
                        .mapToInt(earlier -> earlier.text().length() + 1)
                        .sum();
    }

    /** Whether some characters of {@link #text} lie in its title, its headings or its speaker's name. */
    boolean isSetting(int start, int end) {
        return end <= endOfPath || (start >= endOfPrompt && end <= firstLine);
    }

    /** The line that has most of a question, and the later among equals. */
    Line best(Question question) {
        return lines.stream()
                .max(Comparator.comparing((Line line) -> !line.asks())
                        .thenComparingDouble(line -> question.share(line.ownTerms())))
                .orElseThrow();
    }
}
