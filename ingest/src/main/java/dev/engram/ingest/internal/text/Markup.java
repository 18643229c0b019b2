package dev.engram.ingest.internal.text;

import java.util.regex.Pattern;
import org.jsoup.parser.Parser;

/** What is in a plain text and no part of its words: a terminal's colour codes, and the tags of a field that was edited as HTML. */
public final class Markup {
    private static final String BLOCKS = "p|div|br|hr|ul|ol|li|h[1-6]|blockquote|table|tbody|thead|tr|html|body";
    private static final String INLINE = "a|b|i|u|em|strong|span|font|code|tt|mark|small|ins|img|td|th";
    private static final String REST = "(?:\\s[^<>]{0,2000})?/?>";
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*[mK]");

    /** A text that only speaks of a tag does not close it. */
    private static final Pattern USED = Pattern.compile("(?i)</(?:" + BLOCKS + "|" + INLINE + "|s|del)>|\\S<br ?/?>");

    private static final Pattern TAG = Pattern.compile("(?i)(</?(?:" + BLOCKS + ")" + REST + ")|</?(?:" + INLINE + ")"
            + REST + "|<(s|del|style|script)" + REST + "[^<]{0,20000}</\\2>");

    private final String text;
    private final boolean hasTags;
    private final boolean hasColours;

    Markup(String text) {
        this.text = text;
        this.hasTags = text.indexOf('<') >= 0 && USED.matcher(text).find();
        this.hasColours = text.indexOf(0x1B) >= 0;
    }

    public static String uncoloured(String text) {
        return COLOUR.matcher(text).replaceAll("");
    }

    /** The text with spaces in the markup's place, which keeps every index as it is. A block's tag leaves a blank line. */
    String blanked() {
        String plain = hasColours
                ? COLOUR.matcher(text)
                        .replaceAll(code -> " ".repeat(code.group().length()))
                : text;
        return hasTags
                ? TAG.matcher(plain)
                        .replaceAll(tag -> tag.group(1) == null
                                ? " ".repeat(tag.group().length())
                                : " ".repeat(tag.group().length() - 2) + "\n\n")
                : plain;
    }

    /** A sentence of the blanked text, worded as if the markup had never been there. */
    Span reworded(Span sentence) {
        if (!hasTags && !hasColours) {
            return sentence;
        }
        String words = uncoloured(text.substring(sentence.start(), sentence.end()));
        return sentence.worded(Wording.of(
                hasTags
                        ? Parser.unescapeEntities(
                                TAG.matcher(words.replaceAll("(?i)</t[dh]>", " "))
                                        .replaceAll(""),
                                false)
                        : words));
    }
}
