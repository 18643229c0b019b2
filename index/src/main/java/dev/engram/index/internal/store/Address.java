package dev.engram.index.internal.store;

/** A document's serial number and the number of one of its records, in one {@code long}. Record 0 is the header. */
final class Address {
    private static final int ENTRY_BITS = 26;
    static final int MAX_ENTRIES = (1 << ENTRY_BITS) - 1;

    private Address() {}

    static long of(long serial, int entry) {
        return serial << ENTRY_BITS | entry;
    }

    static long serial(long address) {
        return address >>> ENTRY_BITS;
    }

    static byte[] key(long serial, int entry) {
        return Table.key(of(serial, entry));
    }
}
