package dev.engram.index.internal.store;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.analysis.tokenattributes.TermFrequencyAttribute;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;

/** Hands Lucene a list of finished terms. */
final class TermList extends TokenStream {
    private final BytesTermAttribute attribute = addAttribute(BytesTermAttribute.class);
    private final TermFrequencyAttribute frequency = addAttribute(TermFrequencyAttribute.class);
    private final List<BytesRef> terms = new ArrayList<>();
    private int[] frequencies = new int[0];
    private int next;

    /** Empties it, and returns the list to add terms to that count once each. */
    List<BytesRef> replace() {
        terms.clear();
        return terms;
    }

    /** A list has terms of this kind only, or none. */
    void add(BytesRef term, int times) {
        frequencies = ArrayUtil.grow(frequencies, terms.size() + 1);
        frequencies[terms.size()] = times;
        terms.add(term);
    }

    @Override
    public void reset() {
        next = 0;
    }

    @Override
    public boolean incrementToken() {
        if (next == terms.size()) {
            return false;
        }
        clearAttributes();
        frequency.setTermFrequency(frequencies.length == 0 ? 1 : frequencies[next]);
        attribute.setBytesRef(terms.get(next++));
        return true;
    }
}
