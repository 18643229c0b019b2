package dev.engram.index.internal.store;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import java.nio.ByteBuffer;
import java.util.Base64;

/** The cursors of pages. Each names the first item of the next page, so it stays good across writes. */
final class Cursors {
    private static final int ORDER_BYTES = 2 * (Long.BYTES + Integer.BYTES);

    /** In a document: the number of an entry, and that of a fact. */
    record Place(int entry, int fact) {}

    private Cursors() {}

    static String of(String id) {
        return encode(Table.key(id));
    }

    static String of(Order order) {
        return encode(ByteBuffer.allocate(ORDER_BYTES)
                .putLong(order.time())
                .putInt(order.partition())
                .putLong(order.offset())
                .putInt(order.place())
                .array());
    }

    static String of(Place place) {
        return encode(ByteBuffer.allocate(2 * Integer.BYTES)
                .putInt(place.entry())
                .putInt(place.fact())
                .array());
    }

    static Place place(String cursor) {
        ByteBuffer bytes = ByteBuffer.wrap(decode(cursor));
        if (bytes.remaining() != 2 * Integer.BYTES || bytes.getInt(0) < 1 || bytes.getInt(0) > Address.MAX_ENTRIES) {
            throw malformed();
        }
        return new Place(bytes.getInt(), bytes.getInt());
    }

    static String id(String cursor, String prefix) {
        String id = Table.name(decode(cursor));
        if (!id.startsWith(prefix) || !of(id).equals(cursor)) {
            throw malformed();
        }
        return id;
    }

    static Order order(String cursor) {
        ByteBuffer bytes = ByteBuffer.wrap(decode(cursor));
        if (bytes.remaining() != ORDER_BYTES) {
            throw malformed();
        }
        return new Order(bytes.getLong(), bytes.getInt(), bytes.getLong(), bytes.getInt());
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }

    private static byte[] decode(String cursor) {
        try {
            return Base64.getUrlDecoder().decode(cursor);
        } catch (IllegalArgumentException e) {
            throw malformed();
        }
    }

    private static InvalidInputException malformed() {
        return new InvalidInputException("\"cursor\" is not the \"next\" of a page of this list");
    }
}
