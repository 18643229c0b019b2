package dev.engram.index.internal.store;

import dev.engram.index.Order;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.Vector;
import org.jspecify.annotations.Nullable;

/** A passage's row, as one search read it. */
final class StoredSpot implements Spot {
    private final Row row;
    private final int number;
    private final PassageSegment part;
    private final PassageRecord record;
    private final double cosine;
    private final float[] strengths;
    private final int[] places;

    StoredSpot(PassageSegment part, int number, Row row, PassageRecord record, @Nullable Vector wanted, int sought) {
        this.part = part;
        this.number = number;
        this.row = row;
        this.record = record;
        this.cosine = wanted == null || record.vector() == null ? Double.NaN : wanted.cosine(record.vector());
        this.strengths = new float[sought];
        this.places = new int[sought];
    }

    void match(int sought, float strength, int where) {
        if (strength >= strengths[sought]) {
            places[sought] = strength == strengths[sought] ? places[sought] | where : where;
            strengths[sought] = strength;
        }
    }

    PassageSegment part() {
        return part;
    }

    int number() {
        return number;
    }

    Row row() {
        return row;
    }

    PassageRecord record() {
        return record;
    }

    @Override
    public Order order() {
        return row.order();
    }

    @Override
    public long address() {
        return row.address();
    }

    @Override
    public long end() {
        return row.address() + record.entries();
    }

    @Override
    public boolean isTurn() {
        return record.tie() != PassageRecord.Tie.SECTION;
    }

    @Override
    public boolean asks() {
        return record.asks();
    }

    @Override
    public int words() {
        return record.words();
    }

    @Override
    public @Nullable Vector vector() {
        return record.vector();
    }

    @Override
    public double cosine() {
        return cosine;
    }

    @Override
    public float strength(int sought) {
        return strengths[sought];
    }

    @Override
    public int where(int sought) {
        return places[sought];
    }
}
