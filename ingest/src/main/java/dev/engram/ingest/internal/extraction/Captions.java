package dev.engram.ingest.internal.extraction;

import dev.engram.index.internal.facts.Attribution;
import dev.engram.ingest.internal.text.Article;
import dev.engram.ingest.internal.text.Outline;
import dev.engram.ingest.internal.text.Speakers;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.parser.Parser;
import org.jspecify.annotations.Nullable;

/** Reads WebVTT and SubRip. Cues are joined into turns, since a sentence runs over several. */
public final class Captions {
    /** In characters. A turn is cut at a sentence's end once it has the first, and at any cue once it has the second. */
    private static final int ENOUGH = 300;

    private static final int FULL = 600;
    private static final Pattern TIMING = Pattern.compile("\\s*((?:\\d+:)?\\d\\d?:\\d\\d)[.,]\\d+\\s*-->.*");
    private static final Pattern VOICE = Pattern.compile("<v(?:\\.[^ >]*)? ([^>]{1,200})>");
    private static final Pattern LABEL = Pattern.compile(
            "(?:>> ?|- ?)?(\\p{Lu}[\\p{L}\\p{M}\\d.'’-]*(?:,? [\\p{Lu}\\d(][\\p{L}\\p{M}\\d.'’()/-]*){0,4}): (.*)");
    private static final Pattern MARKUP = Pattern.compile("</?[\\w:.][^<>]*>|\\{\\\\[^{}]*}");

    private final Blocks blocks = new Blocks();
    private final StringBuilder turn = new StringBuilder();
    private @Nullable String speaker;
    private String start = "";
    private String lastLine = "";

    private Captions() {}

    public static Article read(String text) {
        Captions captions = new Captions();
        String time = null;
        for (String line : text.lines().toList()) {
            Matcher timing = TIMING.matcher(line);
            if (timing.matches()) {
                time = timing.group(1);
            } else if (line.isEmpty()) {
                time = null;
            } else if (time != null) {
                captions.add(time, line);
            }
        }
        captions.endTurn();
        if (captions.blocks.isEmpty()) {
            throw Damage.of("file of captions", "it has no line of times with words below it");
        }
        return captions.blocks.article(null);
    }

    public static void checkLength(int characters) {
        Blocks.checkLength(characters);
    }

    private void add(String time, String line) {
        String words = Parser.unescapeEntities(MARKUP.matcher(line).replaceAll(""), false)
                .strip();
        // Captions that roll show each line twice.
        if (words.equals(lastLine) && !VOICE.matcher(line).find()) {
            return;
        }
        lastLine = words.isEmpty() ? lastLine : words;
        Matcher voice = VOICE.matcher(line);
        Matcher label = LABEL.matcher(words);
        String next = speaker;
        if (voice.find()) {
            next = Outline.label(Parser.unescapeEntities(voice.group(1), false));
        } else if (label.matches() && Speakers.isName(label.group(1))) {
            next = Outline.label(label.group(1));
            words = label.group(2);
        } else if (words.startsWith(">>") || words.startsWith("- ")) {
            endTurn();
            next = null;
            words = words.substring(2).strip();
        }
        boolean isFinished = !turn.isEmpty() && ".!?".indexOf(turn.charAt(turn.length() - 1)) >= 0;
        if (!Objects.equals(next, speaker) || turn.length() >= (isFinished ? ENOUGH : FULL)) {
            endTurn();
        }
        speaker = next;
        start = turn.isEmpty() ? time : start;
        turn.append(turn.isEmpty() || words.isEmpty() ? "" : " ").append(words);
    }

    private void endTurn() {
        if (!turn.isEmpty()) {
            blocks.addTurn(new Attribution(speaker, start), turn.toString());
            turn.setLength(0);
        }
    }
}
