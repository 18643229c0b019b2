package dev.engram.machine.internal.encode.domain;

/** A subject that is no span of its sentence. All but the topic are <em>labels</em>, which come with the document. */
public enum Referent {
    TITLE(0),
    /** The nearest heading above the sentence. */
    HEADING(1),
    SPEAKER(2),
    /** What the sentences before were about, as a pronoun stands for. */
    TOPIC(3);

    static final int COUNT = 4;

    private final int column;

    Referent(int column) {
        this.column = column;
    }

    /** Its place among a network's outputs. */
    int column() {
        return column;
    }

    boolean isOffered(Line line) {
        return this == TOPIC || line.labels().containsKey(this);
    }
}
