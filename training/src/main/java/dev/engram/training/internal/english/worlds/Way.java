package dev.engram.training.internal.english.worlds;

import dev.engram.index.internal.facts.Link;
import java.util.List;

/**
 * A relation of one world, followed in one direction.
 *
 * @param forward whether from its subject to its object
 * @param link how that world's triples have it
 */
record Way(Relation relation, boolean forward, Link link) {
    Kind from() {
        return forward ? relation.subject() : relation.object();
    }

    Kind to() {
        return forward ? relation.object() : relation.subject();
    }

    /** What the things that it leads to are called, as seen from where it starts. */
    List<Noun> nouns() {
        return forward ? relation.objectNouns() : relation.subjectNouns();
    }

    Way reversed() {
        return new Way(relation, !forward, link.reversed());
    }
}
