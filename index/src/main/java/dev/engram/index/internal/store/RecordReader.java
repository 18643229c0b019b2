package dev.engram.index.internal.store;

import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.util.BitUtil;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link RecordWriter} wrote, in the same order. */
final class RecordReader {
    private final byte[] bytes;
    private final ByteArrayDataInput input;

    RecordReader(byte[] bytes) {
        this.bytes = bytes;
        this.input = new ByteArrayDataInput(bytes);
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
