package dev.engram.index.internal.store;

import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.Space;
import dev.engram.index.SpaceStats;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A space as it is stored. While it is encoded again, its next generation is a second record, which no reader sees.
 *
 * @param number the prefix of its keys and terms; each generation has its own, as has a space that is made again
 */
record SpaceRecord(Space space, long number, Counts counts, boolean isNext) {
    /** No space's name starts with this. */
    private static final String NEXT = "#";

    static String key(String name, boolean isNext) {
        return isNext ? NEXT + name : name;
    }

    String key() {
        return key(space.name(), isNext);
    }

    SpaceRecord with(Counts counts) {
        return new SpaceRecord(space, number, counts, isNext);
    }

    SpaceStats stats() {
        return new SpaceStats(
                counts.documents(), counts.sentences(), counts.sentencesWithoutFacts(), counts.facts(), space.model());
    }

    byte[] toBytes() {
        return counts.writeTo(new RecordWriter()
                        .text(space.model())
                        .number(space.generation())
                        .number(number))
                .toBytes();
    }

    static @Nullable SpaceRecord find(Tables tables, String name, boolean isNext) {
        byte[] bytes = tables.get(Table.SPACES, Table.key(key(name, isNext)));
        return bytes == null ? null : read(name, isNext, bytes);
    }

    static SpaceRecord require(Tables tables, String name) {
        SpaceRecord space = find(tables, name, false);
        if (space == null) {
            throw new NoSuchSpaceException(name);
        }
        return space;
    }

    /** Next generations too. */
    static List<SpaceRecord> all(Tables tables) {
        List<SpaceRecord> spaces = new ArrayList<>();
        tables.forEach(Table.SPACES, "", (key, bytes) -> {
            String name = Table.name(key);
            boolean isNext = name.startsWith(NEXT);
            spaces.add(read(isNext ? name.substring(NEXT.length()) : name, isNext, bytes));
        });
        return spaces;
    }

    /** Every space as readers see it, by name. */
    static List<Space> spaces(Tables tables) {
        return all(tables).stream()
                .filter(record -> !record.isNext())
                .map(SpaceRecord::space)
                .toList();
    }

    private static SpaceRecord read(String name, boolean isNext, byte[] bytes) {
        RecordReader in = new RecordReader(bytes);
        return new SpaceRecord(new Space(name, in.text(), in.number()), in.number(), Counts.read(in), isNext);
    }
}
