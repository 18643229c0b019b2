package dev.engram.machine.internal.search;

import dev.engram.index.Times;
import dev.engram.index.internal.passages.PassageSource;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.StoredPassage;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Some or all of a passage's sentences, in their order, as a block for a prompt has them. */
record Quote(Spot spot, StoredPassage passage, List<StoredPassage.Line> lines) {
    private static final Pattern BREAK = Pattern.compile("\\R");

    /** A token of a usual tokenizer: some letters, up to three digits, a line's start, or any other character. */
    private static final Pattern TOKEN = Pattern.compile("[A-Za-z]{1,6}|\\d{1,3}|\\n *|\\S");

    private static final int CHARACTERS_A_TOKEN = 4;

    Quote(Spot spot, StoredPassage passage) {
        this(spot, passage, passage.lines());
    }

    /** With the sentences that another quote of the same passage has. */
    Quote plus(Quote other) {
        return new Quote(
                spot,
                passage,
                passage.lines().stream()
                        .filter(line -> lines.contains(line) || other.lines.contains(line))
                        .toList());
    }

    boolean isWhole() {
        return lines.size() == passage.lines().size();
    }

    /** As in "[2026-03-01, notes/team.md > Leave] Ines: …". */
    String cited() {
        PassageSource source = passage.source();
        String path = Stream.concat(
                        Stream.of(source.document()), PassageSource.path(source.title(), source.headings()).stream())
                .collect(Collectors.joining(" > "));
        return indented("[" + Times.dayOf(source.time()) + ", " + path
                        + (source.location() == null ? "" : ", " + source.location()) + "] ")
                + spoken(source, passage.text(lines));
    }

    /** On the high side, with the blank line before it. */
    int tokens() {
        String text = "\n\n" + cited();
        return (int) Math.max(TOKEN.matcher(text).results().count(), text.length() / CHARACTERS_A_TOKEN + 1);
    }

    static String spoken(PassageSource source, String text) {
        return indented(source.speaker() == null ? text : source.speaker() + ": " + text);
    }

    /** A stored line break must not pass for the start of another passage, with a source or a speaker of its own. */
    static String indented(String text) {
        return BREAK.matcher(text).replaceAll("\n  ");
    }
}
