package dev.engram.machine.internal.encode.domain;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.layers.Vocabulary;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What training learned about a domain, beside the weights.
 *
 *
 * @param longestSpan the most tokens of a subject or an object in a sentence
 * @param cutsCompounds whether a part of a hyphenated word can be a symbol
 * @param labels those that were some subject in training. Others are not read, since nothing is known of them.
 * @param minConfidence a less probable fact is not stored. Those down to here are the best guess when nothing is surer.
 */
public record DomainSchema(
        List<Relation> relations, int longestSpan, boolean cutsCompounds, List<Referent> labels, double minConfidence) {
    /** The most that {@code longestSpan} can be. */
    public static final int MAX_SPAN = 12;

    public static final int MAX_RELATIONS = 48;

    /**
     * A relation, and whether it is single-valued in either direction.
     *
     * @param channel its place among the networks' outputs
     */
    public record Relation(String name, int channel, boolean oneObject, boolean oneSubject) {
        public Link link(Direction direction) {
            return new Link(Symbol.of(name), direction);
        }

        public Relation singleValued(Direction direction) {
            return new Relation(
                    name,
                    channel,
                    oneObject || direction == Direction.FORWARD,
                    oneSubject || direction == Direction.BACKWARD);
        }
    }

    public DomainSchema withRelations(List<Relation> relations) {
        return new DomainSchema(List.copyOf(relations), longestSpan, cutsCompounds, labels, minConfidence);
    }

    public EncoderShape shape(Vocabulary words) {
        return new EncoderShape(words, longestSpan, relations.size());
    }

    public Set<Link> singleValued() {
        Set<Link> links = new HashSet<>();
        for (Relation relation : relations) {
            if (relation.oneObject()) {
                links.add(relation.link(Direction.FORWARD));
            }
            if (relation.oneSubject()) {
                links.add(relation.link(Direction.BACKWARD));
            }
        }
        return links;
    }
}
