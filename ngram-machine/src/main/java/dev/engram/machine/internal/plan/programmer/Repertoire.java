package dev.engram.machine.internal.plan.programmer;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one programmer can write.
 *
 * @param relations those that it was taught. With none, it takes any relation by the meaning of its name.
 * @param pretrained whether it reads questions and relations through MiniLM too
 */
public record Repertoire(List<Operation> operations, List<String> relations, boolean pretrained) {
    public static final int MOST_STEPS = 4;
    public static final int MOST_HOPS = 3;

    /** For given triples, which do not replace one another. */
    public static Repertoire forTriples(List<String> relations) {
        return new Repertoire(List.copyOf(EnumSet.complementOf(EnumSet.of(Operation.LATEST))), relations, true);
    }

    public static Repertoire forStories(List<String> relations) {
        return new Repertoire(List.of(Operation.LATEST, Operation.HOP), relations, false);
    }

    public boolean takesAnyRelation() {
        return relations.isEmpty();
    }

    /** A token for each relation in either direction. */
    List<Token> everyLink() {
        return relations.stream()
                .flatMap(relation -> Stream.of(Direction.values())
                        .<Token>map(direction -> new Token.Cross(new Link(Symbol.of(relation), direction))))
                .toList();
    }
}
