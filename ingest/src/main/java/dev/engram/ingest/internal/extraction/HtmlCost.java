package dev.engram.ingest.internal.extraction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.engram.ingest.internal.text.Allowance;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;

/**
 * Counts a page's tree, in a trial parse that can be stopped. Its tags do not tell the size: a parser opens formatting that
 * was never closed again in every paragraph.
 */
final class HtmlCost {
    /** In bytes of memory. A tag stands for the text, the comment and the block that may follow it. */
    private static final int TAG = 100;

    private static final int ELEMENT = 150;
    private static final int ATTRIBUTE = 60;
    private static final int BYTE = 12;

    private HtmlCost() {}

    static void spend(byte[] file, Allowance allowance) {
        allowance.spend((long) BYTE * file.length);
        // Tags are ASCII in every encoding, but for the zeros of UTF-16.
        String page = new String(file, ISO_8859_1).replace("\0", "");
        allowance.spend(TAG * page.chars().filter(letter -> letter == '<').count());
        try (StreamParser parser = new StreamParser(Parser.htmlParser()).parse(page, "")) {
            parser.stream().forEach(element -> allowance.spend(ELEMENT + (long) ATTRIBUTE * element.attributesSize()));
        }
    }
}
