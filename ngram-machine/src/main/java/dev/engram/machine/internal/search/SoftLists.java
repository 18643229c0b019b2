package dev.engram.machine.internal.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.passages.Sought;
import dev.engram.machine.internal.networks.Lazy;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/**
 * For each term of MiniLM's vocabulary, the terms nearest to it in meaning. They let a word match "cats" for "pets" by
 * inverted lists alone, as in COIL, with no network at ingest.
 */
public final class SoftLists {
    private static final Lazy<SoftLists> SHIPPED = new Lazy<>(SoftLists::load);
    private static final float LEVELS = 256;

    /** Sorted. */
    private final List<String> terms;

    private final int width;

    /** For each term and each of its neighbours, that one's number in two bytes, and its strength in one. */
    private final ByteBuffer table;

    private SoftLists(List<String> terms, int width, ByteBuffer table) {
        this.terms = terms;
        this.width = width;
        this.table = table;
    }

    /** Whether a word in lower case is, but for its ending, one of the vocabulary's. */
    public static boolean isKnown(String word) {
        return Terms.isFunctionWord(word) || !near(Terms.stem(word)).isEmpty();
    }

    /** The nearest first. There are none for a term that the vocabulary lacks. */
    static List<Sought.Term> near(String term) {
        SoftLists lists = SHIPPED.get();
        int row = Collections.binarySearch(lists.terms, term);
        List<Sought.Term> near = new ArrayList<>();
        for (int i = 0; row >= 0 && i < lists.width; i++) {
            int at = 3 * (row * lists.width + i);
            near.add(new Sought.Term(
                    lists.terms.get(lists.table.getChar(at)), Byte.toUnsignedInt(lists.table.get(at + 2)) / LEVELS));
        }
        return near;
    }

    /** Writes the file. Every term must have the same number of neighbours, which are among the terms. */
    public static void write(SortedMap<String, List<Sought.Term>> lists, OutputStream output) throws IOException {
        List<String> terms = List.copyOf(lists.keySet());
        DataOutputStream data = new DataOutputStream(output);
        byte[] names = String.join(" ", terms).getBytes(UTF_8);
        data.writeInt(names.length);
        data.write(names);
        for (List<Sought.Term> near : lists.values()) {
            for (Sought.Term term : near) {
                data.writeChar(Collections.binarySearch(terms, term.text()));
                data.writeByte((int) Math.max(0, Math.min(LEVELS - 1, term.strength() * LEVELS)));
            }
        }
        data.flush();
    }

    private static SoftLists load() {
        try (DataInputStream data =
                new DataInputStream(requireNonNull(SoftLists.class.getResourceAsStream("soft-lists.bin")))) {
            List<String> terms = List.of(new String(data.readNBytes(data.readInt()), UTF_8).split(" ", -1));
            byte[] table = data.readAllBytes();
            return new SoftLists(terms, table.length / 3 / terms.size(), ByteBuffer.wrap(table));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
