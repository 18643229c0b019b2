package dev.engram.index.internal.store;

import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.util.BitUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link RecordWriter} wrote, in the same order. */
final class RecordReader {
    private final byte[] bytes;
    private final ByteArrayDataInput input;

    RecordReader(byte[] bytes) {
        this(new BytesRef(bytes));
    }

    RecordReader(BytesRef value) {
        this.bytes = value.bytes;
        this.input = new ByteArrayDataInput(bytes, value.offset, value.length);
    }

    long number() {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = input.readByte();
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return BitUtil.zigZagDecode(number);
            }
        }
    }

    int integer() {
        return Math.toIntExact(number());
    }

    boolean flag() {
        return number() != 0;
    }

    byte[] bytes(int length) {
        byte[] read = new byte[length];
        input.readBytes(read, 0, length);
        return read;
    }

    /** Fields that a format added stand last, and a value may end before them. */
    boolean hasMore() {
        return !input.eof();
    }

    String text() {
        return Objects.requireNonNull(optionalText());
    }

    @Nullable
    String optionalText() {
        int length = integer();
        if (length < 0) {
            return null;
        }
        String text = new String(bytes, input.getPosition(), length, StandardCharsets.UTF_8);
        input.skipBytes(length);
        return text;
    }
}
