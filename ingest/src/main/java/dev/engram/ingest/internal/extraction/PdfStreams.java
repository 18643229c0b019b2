package dev.engram.ingest.internal.extraction;

import dev.engram.ingest.internal.text.Allowance;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSDocument;
import org.apache.pdfbox.cos.COSInputStream;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.filter.DecodeOptions;
import org.apache.pdfbox.filter.Filter;
import org.apache.pdfbox.filter.FilterFactory;
import org.apache.pdfbox.io.IOUtils;
import org.apache.pdfbox.io.RandomAccessRead;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.io.RandomAccessReadView;
import org.apache.pdfbox.pdfparser.PDFParser;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDStream;
import org.jspecify.annotations.Nullable;

/**
 * A parser whose streams count what they unpack to before PDFBox unpacks them, which it does whole and without a limit.
 * Streams that are never read, as pictures are not, cost nothing.
 */
final class PdfStreams extends PDFParser {
    /** In bytes of memory for each byte of a stream: two bytes can be an array. */
    private static final int PARSED = 32;

    private static final int FONT = 4;

    /** The least that one use of a stream counts, so that forms which draw each other come to an end. */
    private static final int USE = 256;

    private static final Set<String> FONT_KINDS = Set.of("Type1C", "CIDFontType0C", "OpenType");

    /** These size their buffers by what the stream claims. Only pictures have them. */
    private static final Set<String> OF_PICTURES =
            Set.of("CCITTFaxDecode", "CCF", "DCTDecode", "DCT", "JBIG2Decode", "JPXDecode");

    private final Allowance allowance;
    private long spentOnPage;

    PdfStreams(byte[] file, Allowance allowance) throws IOException {
        super(new RandomAccessReadBuffer(file));
        this.allowance = allowance;
        allowance.spend(file.length);
        document.close();
        document = new COSDocument(IOUtils.createMemoryOnlyStreamCache(), this) {
            @Override
            public COSStream createCOSStream(COSDictionary dictionary, long start, long length) throws IOException {
                COSStream stream = new Counted(createRandomAccessReadView(start, length));
                dictionary.forEach(stream::setItem);
                stream.setKey(dictionary.getKey());
                return stream;
            }
        };
    }

    /** The last page's memory is free now. A page's own stream may be unpacked as it is read, unseen by {@link Counted}. */
    void beginPage(PDPage page) {
        allowance.refund(spentOnPage);
        spentOnPage = 0;
        long size = 0;
        for (Iterator<PDStream> contents = page.getContentStreams(); contents.hasNext(); ) {
            size += contents.next().getCOSObject() instanceof Counted counted ? counted.unpackedSize() : 0;
            allowance.require(PARSED * size);
        }
    }

    void spendOnPage(long bytes) {
        spentOnPage += bytes;
        allowance.spend(bytes);
    }

    private static List<? extends @Nullable COSBase> each(@Nullable COSBase oneOrMany) {
        if (oneOrMany instanceof COSArray many) {
            return IntStream.range(0, many.size()).mapToObj(many::getObject).toList();
        }
        return oneOrMany == null ? List.of() : List.of(oneOrMany);
    }

    private final class Counted extends COSStream {
        private long unpacked = -1;

        Counted(RandomAccessReadView packed) throws IOException {
            super(null, packed);
        }

        @Override
        public RandomAccessRead createView() throws IOException {
            count();
            return super.createView();
        }

        @Override
        public COSInputStream createInputStream(DecodeOptions options) throws IOException {
            count();
            return super.createInputStream(options);
        }

        private void count() {
            long size = unpackedSize();
            // The objects of an object stream, and the entries of a table of objects, are kept to the end.
            if (containsKey(COSName.FIRST) || containsKey(COSName.W)) {
                allowance.spend(PARSED * size);
                return;
            }
            boolean isFont = containsKey(COSName.LENGTH1) || FONT_KINDS.contains(getNameAsString(COSName.SUBTYPE, ""));
            allowance.require((isFont ? FONT : PARSED) * size);
            spendOnPage(Math.max(USE, size));
        }

        long unpackedSize() {
            if (unpacked < 0) {
                unpacked = getLength();
                try {
                    unpack();
                } catch (IOException e) {
                    // PDFBox gets as far, and knows which damage it can pass over.
                }
            }
            return unpacked;
        }

        private void unpack() throws IOException {
            for (COSBase each : each(getDictionaryObject(COSName.DECODE_PARMS, COSName.DP))) {
                if (each instanceof COSDictionary rows) {
                    // A predictor keeps two rows.
                    allowance.require((long) Math.abs(rows.getInt(COSName.COLUMNS, 1)
                            / 4.0
                            * rows.getInt(COSName.COLORS, 1)
                            * rows.getInt(COSName.BITS_PER_COMPONENT, 8)));
                }
            }
            List<Filter> filters = filters();
            InputStream input = createRawInputStream();
            for (int i = 0; i < filters.size(); i++) {
                ByteArrayOutputStream next = new ByteArrayOutputStream();
                unpacked = 0;
                OutputStream output =
                        new ProxyOutputStream(i + 1 < filters.size() ? next : OutputStream.nullOutputStream()) {
                            @Override
                            protected void beforeWrite(int bytes) {
                                unpacked += bytes;
                                allowance.require(FONT * unpacked);
                            }
                        };
                filters.get(i).decode(input, output, this, i);
                input = new ByteArrayInputStream(next.toByteArray());
            }
        }

        /** PDFBox leaves out one that is named twice. */
        private List<Filter> filters() throws IOException {
            Set<Filter> filters = new LinkedHashSet<>();
            for (COSBase each : each(getFilters())) {
                if (each instanceof COSName name) {
                    if (OF_PICTURES.contains(name.getName())) {
                        throw Damage.of("PDF", "a stream of text is packed as a picture");
                    }
                    filters.add(FilterFactory.INSTANCE.getFilter(name));
                }
            }
            return List.copyOf(filters);
        }
    }
}
