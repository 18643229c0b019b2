package dev.engram.index.internal.store;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.TermFrequencyAttribute;
import org.apache.lucene.analysis.tokenattributes.TermToBytesRefAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/** A sum over Lucene rows that does not depend on their order or their segments, to compare two sets of them by. */
final class RowDigest {
    private long rows;
    private long sum;

    long rows() {
        return rows;
    }

    boolean matches(RowDigest other) {
        return rows == other.rows && sum == other.sum;
    }

    /** Adds a row as it would be handed to Lucene. */
    void add(List<Field> row) throws IOException {
        long hash = 0;
        for (Field field : row) {
            if (field.numericValue() != null) {
                hash += hash(field.name(), field.numericValue().longValue());
                continue;
            }
            if (field.binaryValue() != null) {
                hash += hash(field.name(), field.binaryValue());
                continue;
            }
            TokenStream terms = field.tokenStreamValue();
            TermFrequencyAttribute frequency = terms.getAttribute(TermFrequencyAttribute.class);
            TermToBytesRefAttribute term = terms.getAttribute(TermToBytesRefAttribute.class);
            terms.reset();
            while (terms.incrementToken()) {
                hash += hash(field.name(), term.getBytesRef()) * frequency.getTermFrequency();
            }
        }
        addRow(hash);
    }

    /** Adds the live rows of a segment, from its postings and values. */
    void add(LeafReader segment) throws IOException {
        segment.checkIntegrity();
        long[] hashes = new long[segment.maxDoc()];
        for (FieldInfo field : segment.getFieldInfos()) {
            NumericDocValues values = segment.getNumericDocValues(field.name);
            while (values != null && values.nextDoc() != NO_MORE_DOCS) {
                hashes[values.docID()] += hash(field.name, values.longValue());
            }
            BinaryDocValues records = segment.getBinaryDocValues(field.name);
            while (records != null && records.nextDoc() != NO_MORE_DOCS) {
                hashes[records.docID()] += hash(field.name, records.binaryValue());
            }
            TermsEnum terms =
                    org.apache.lucene.index.Terms.getTerms(segment, field.name).iterator();
            PostingsEnum postings = null;
            while (terms.next() != null) {
                long hash = hash(field.name, terms.term());
                postings = terms.postings(postings, PostingsEnum.FREQS);
                while (postings.nextDoc() != NO_MORE_DOCS) {
                    hashes[postings.docID()] += hash * postings.freq();
                }
            }
        }
        Bits live = segment.getLiveDocs();
        for (int row = 0; row < hashes.length; row++) {
            if (live == null || live.get(row)) {
                addRow(hashes[row]);
            }
        }
    }

    /** Mixed, or a term could move from one row to another unnoticed. */
    private void addRow(long hash) {
        rows++;
        sum += mix(hash);
    }

    private static long hash(String field, BytesRef term) {
        return hash(
                field,
                (long) StringHelper.murmurhash3_x86_32(term, 1) << Integer.SIZE
                        ^ StringHelper.murmurhash3_x86_32(term, 2));
    }

    private static long hash(String field, long value) {
        return mix(mix(value) + field.hashCode());
    }

    private static long mix(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
