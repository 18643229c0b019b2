package dev.engram.index.internal.store;

import java.nio.charset.StandardCharsets;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/** Builds a stored value from numbers of varying length and UTF-8 strings. {@link RecordReader} reads it. */
final class RecordWriter {
    private final BytesRefBuilder bytes = new BytesRefBuilder();

    RecordWriter() {
        bytes.grow(96);
    }

    RecordWriter number(long number) {
        long rest = BitUtil.zigZagEncode(number);
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes.append((byte) (rest | 0x80));
        }
        bytes.append((byte) rest);
        return this;
    }

    RecordWriter flag(boolean flag) {
        return number(flag ? 1 : 0);
    }

    RecordWriter text(@Nullable String text) {
        if (text == null) {
            return number(-1);
        }
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        number(encoded.length);
        bytes.append(encoded, 0, encoded.length);
        return this;
    }

    /** Without its length, which the reader must know. */
    RecordWriter bytes(byte[] fixed) {
        bytes.append(fixed, 0, fixed.length);
        return this;
    }

    byte[] toBytes() {
        return bytes.toBytesRef().bytes;
    }
}
