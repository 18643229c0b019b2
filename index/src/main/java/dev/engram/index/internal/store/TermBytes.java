package dev.engram.index.internal.store;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;

/**
 * Lucene's terms. Each starts with its space's number, and each of these is a prefix of the next:
 *
 * <pre>
 * space                                   every fact of a space
 * space symbol                            a search term; also the start of a symbol's links
 * space symbol direction relation         a link
 * space symbol direction relation target  a tuple
 * </pre>
 *
 * Symbols are written so that their bytes sort as their keys do, and end in a zero byte.
 */
final class TermBytes {
    /** Of a longer key, a term has this much and a hash. Three such stay far below Lucene's 32,766 bytes. */
    private static final int LONGEST_KEY = 512;

    private TermBytes() {}

    static BytesRef document(long serial) {
        return new BytesRef(Table.key(serial));
    }

    static BytesRef space(long space) {
        return start(space).get();
    }

    static BytesRef symbol(long space, Symbol symbol) {
        return append(start(space), symbol).get();
    }

    /** What the terms start with of all symbols whose keys start with this one's. */
    static BytesRef symbolStart(long space, Symbol start) {
        String key = start.key();
        BytesRefBuilder term = append(start(space), key.substring(0, Math.min(key.length(), LONGEST_KEY)));
        term.setLength(term.length() - 1);
        return term.get();
    }

    /** The place after the zero byte that ends the symbol which starts at a place in a term. */
    static int endOfSymbol(BytesRef term, int start) {
        int at = start;
        for (int lead; (lead = Byte.toUnsignedInt(term.bytes[term.offset + at])) != 0; ) {
            at += lead < 0x80 ? 1 : lead < 0xC0 ? 2 : 3;
        }
        return at + 1;
    }

    static Direction direction(BytesRef link, int endOfSymbol) {
        return link.bytes[link.offset + endOfSymbol] == '>' ? Direction.FORWARD : Direction.BACKWARD;
    }

    static BytesRef word(long space, String term) {
        return append(start(space), term).get();
    }

    /** An id, or the start of some. It has a zero byte where no word has. */
    static BytesRef id(long space, String id) {
        BytesRefBuilder term = start(space);
        term.append((byte) 0);
        term.append(new BytesRef(id));
        return term.get();
    }

    /** Adds one term for each different character of a key that is no letter or digit. */
    static void marks(long space, String key, List<BytesRef> terms) {
        BitSet seen = new BitSet(0);
        for (int i = 0; i < key.length(); i++) {
            if (!Character.isLetterOrDigit(key.charAt(i)) && !seen.get(key.charAt(i))) {
                seen.set(key.charAt(i));
                terms.add(word(space, key.substring(i, i + 1)));
            }
        }
    }

    static BytesRef link(long space, Symbol from, Link link) {
        return startLink(space, from, link).get();
    }

    static BytesRef tuple(long space, Symbol from, Link link, Symbol target) {
        return append(startLink(space, from, link), target).get();
    }

    private static BytesRefBuilder startLink(long space, Symbol from, Link link) {
        BytesRefBuilder term = append(start(space), from);
        term.append((byte) (link.direction() == Direction.FORWARD ? '>' : '<'));
        return append(term, link.relation());
    }

    private static BytesRefBuilder start(long space) {
        BytesRefBuilder term = new BytesRefBuilder();
        term.grow(32);
        long rest = space;
        for (; rest >= 0x80; rest >>>= 7) {
            term.append((byte) (rest | 0x80));
        }
        term.append((byte) rest);
        return term;
    }

    private static BytesRefBuilder append(BytesRefBuilder term, Symbol symbol) {
        return append(term, symbol.key());
    }

    private static BytesRefBuilder append(BytesRefBuilder term, String whole) {
        String key = whole.length() > LONGEST_KEY ? shorten(whole) : whole;
        for (int i = 0; i < key.length(); i++) {
            int unit = key.charAt(i) + 1;
            if (unit < 0x80) {
                term.append((byte) unit);
            } else if (unit < 0x4000) {
                term.append((byte) (0x80 | unit >> 8));
                term.append((byte) unit);
            } else {
                term.append((byte) (0xC0 | unit >> 16));
                term.append((byte) (unit >> 8));
                term.append((byte) unit);
            }
        }
        term.append((byte) 0);
        return term;
    }

    private static String shorten(String key) {
        byte[] hash = Digests.sha256().digest(key.getBytes(StandardCharsets.UTF_8));
        return key.substring(0, LONGEST_KEY) + HexFormat.of().formatHex(hash);
    }
}
