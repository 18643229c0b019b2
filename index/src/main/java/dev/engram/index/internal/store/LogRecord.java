package dev.engram.index.internal.store;

import java.util.ArrayList;
import java.util.List;

/** The serial numbers of the documents that one batch made live, and of those that it removed. */
record LogRecord(List<Long> added, List<Long> removed) {
    byte[] toBytes() {
        RecordWriter out = new RecordWriter();
        write(out, added);
        write(out, removed);
        return out.toBytes();
    }

    static LogRecord read(byte[] bytes) {
        RecordReader in = new RecordReader(bytes);
        return new LogRecord(read(in), read(in));
    }

    private static void write(RecordWriter out, List<Long> serials) {
        out.number(serials.size());
        long previous = 0;
        for (long serial : serials) {
            out.number(serial - previous);
            previous = serial;
        }
    }

    private static List<Long> read(RecordReader in) {
        List<Long> serials = new ArrayList<>();
        long serial = 0;
        for (int left = in.integer(); left > 0; left--) {
            serial += in.number();
            serials.add(serial);
        }
        return serials;
    }
}
