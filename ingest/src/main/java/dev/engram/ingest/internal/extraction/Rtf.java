package dev.engram.ingest.internal.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.engram.ingest.internal.text.Allowance;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Element;

/** Reads RTF as it stands with all tracked changes accepted. */
final class Rtf {
    private static final Pattern TOKEN = Pattern.compile(
            "\\\\([a-zA-Z]{1,32})(-?\\d{1,9})? ?|\\\\'(\\p{XDigit}{2})|\\\\(.)|[{}]|[^\\\\{}\\r\\n]+", Pattern.DOTALL);

    /** Groups that are no part of the text, though they lack the star that says so. */
    private static final Set<String> UNSEEN = Set.of(
            "*",
            "fonttbl",
            "colortbl",
            "stylesheet",
            "info",
            "pict",
            "fldinst",
            "listtext",
            "pntext",
            "shprslt",
            "nonesttables",
            "xe",
            "tc");

    private static final Map<String, String> SIGNS = Map.ofEntries(
            Map.entry("line", "\n"),
            Map.entry("tab", "\t"),
            Map.entry("emdash", "—"),
            Map.entry("endash", "–"),
            Map.entry("lquote", "‘"),
            Map.entry("rquote", "’"),
            Map.entry("ldblquote", "“"),
            Map.entry("rdblquote", "”"),
            Map.entry("bullet", "•"),
            Map.entry("emspace", " "),
            Map.entry("enspace", " "),
            Map.entry("~", " "),
            Map.entry("_", "-"),
            Map.entry("\\", "\\"),
            Map.entry("{", "{"),
            Map.entry("}", "}"));

    /** The code page of each of Windows' character sets. */
    private static final Map<Integer, Integer> CODE_PAGES = Map.ofEntries(
            Map.entry(128, 932),
            Map.entry(129, 949),
            Map.entry(134, 936),
            Map.entry(136, 950),
            Map.entry(161, 1253),
            Map.entry(162, 1254),
            Map.entry(163, 1258),
            Map.entry(177, 1255),
            Map.entry(178, 1256),
            Map.entry(186, 1257),
            Map.entry(204, 1251),
            Map.entry(222, 874),
            Map.entry(238, 1250));

    /** What a group has set. */
    private static final class Group {
        RtfStory story;
        final Set<String> hiding = new HashSet<>();
        boolean isRaised;
        int font;
        int fallbacks = 1;

        Group(RtfStory story) {
            this.story = story;
        }

        Group inner() {
            Group inner = new Group(story);
            inner.hiding.addAll(hiding);
            inner.isRaised = isRaised;
            inner.font = font;
            inner.fallbacks = fallbacks;
            return inner;
        }
    }

    private final Page page = new Page();
    private final Deque<Group> outer = new ArrayDeque<>();
    private final Map<Integer, Integer> codePagesOfFonts = new HashMap<>();
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private final Allowance allowance;
    private Group group = new Group(new RtfStory(page.body));
    private int codePage = 1252;

    /** So many of the next characters only stand in for the one before them. */
    private int skipped;

    private Rtf(Allowance allowance) {
        this.allowance = allowance;
    }

    static Page read(byte[] file, Allowance allowance) throws IOException {
        allowance.spend(2L * file.length);
        Rtf rtf = new Rtf(allowance);
        Matcher token = TOKEN.matcher(new String(file, ISO_8859_1));
        while (token.find()) {
            if ("bin".equals(token.group(1))) {
                token.region(token.end() + Xml.number(String.valueOf(token.group(2)), 0), file.length);
            } else {
                rtf.take(token);
                if (rtf.outer.isEmpty()) {
                    rtf.group.story.finish();
                    return rtf.page;
                }
            }
        }
        throw new IOException("its end is missing");
    }

    private void take(Matcher token) {
        String word = token.group(1) == null ? token.group(4) : token.group(1);
        if (word == null && !token.group().matches("[{}]")) {
            byte[] bytes = token.group(3) == null
                    ? token.group().getBytes(ISO_8859_1)
                    : HexFormat.of().parseHex(token.group(3));
            int from = Math.min(skipped, bytes.length);
            pending.write(bytes, from, group.hiding.isEmpty() ? bytes.length - from : 0);
            skipped -= from;
            return;
        }
        if (pending.size() > 0) {
            write(pending.toString(Charset.forName(charset(codePagesOfFonts.getOrDefault(group.font, codePage)))));
            pending.reset();
        }
        skipped = 0;
        if (word != null) {
            obey(word, token.group(2) == null ? 1 : Integer.parseInt(token.group(2)));
        } else if (token.group().equals("{")) {
            allowance.require(200L * outer.size());
            outer.push(group);
            group = group.inner();
        } else {
            if (group.story != outer.element().story) {
                group.story.finish();
            }
            group = outer.pop();
        }
    }

    private void obey(String word, int number) {
        page.hasPictures |= word.equals("pict");
        switch (word) {
            case "ansicpg" -> codePage = number > 0 ? number : codePage;
            case "f" -> group.font = number;
            case "fcharset" -> codePagesOfFonts.put(group.font, CODE_PAGES.getOrDefault(number, codePage));
            case "uc" -> group.fallbacks = Math.max(0, number);
            case "u" -> {
                write(String.valueOf((char) number));
                skipped = group.fallbacks;
            }
            case "super", "sub", "nosupersub" -> group.isRaised = word.equals("super") && number != 0;
            case "v", "strike", "striked", "deleted" -> {
                group.hiding.remove(word);
                group.hiding.addAll(number == 0 ? Set.of() : Set.of(word));
            }
            case "plain" -> {
                group.hiding.retainAll(UNSEEN);
                group.isRaised = false;
            }
            case "footnote", "shptxt" -> begin(word.equals("footnote") ? page.notes : page.body.appendElement("div"));
            case "header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf" ->
                begin(page.margins);
            default -> {
                if (UNSEEN.contains(word)) {
                    group.hiding.add(word);
                } else if (SIGNS.containsKey(word)) {
                    write(SIGNS.get(word));
                } else if (Collections.disjoint(group.hiding, UNSEEN)) {
                    allowance.spend(group.story.obey(word, number) ? 300 : 0);
                }
            }
        }
    }

    private void begin(Element out) {
        group.story = new RtfStory(out);
        group.hiding.remove("*");
        group.isRaised = false;
    }

    private void write(String text) {
        if (group.hiding.isEmpty()) {
            allowance.spend(100L + text.length());
            group.story.write(text, group.isRaised);
        }
    }

    private static String charset(int codePage) {
        return codePage == 65001
                ? "UTF-8"
                : codePage == 10000 ? "x-MacRoman" : (codePage >= 874 && codePage <= 950 ? "ms" : "cp") + codePage;
    }
}
