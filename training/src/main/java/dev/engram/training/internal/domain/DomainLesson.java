package dev.engram.training.internal.domain;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.plan.domain.Query;
import java.util.List;

/**
 * A pair, read as a hop in one direction from its name.
 *
 * @param statements one for each answer that the documents may state; empty if the pair cannot be read so
 */
record DomainLesson(Query query, Span nameSpan, List<Symbol> answers, Direction direction, List<Statement> statements) {
    Symbol name() {
        return query.tokens().symbol(nameSpan);
    }

    List<String> frame() {
        return query.frame(nameSpan);
    }

    /** How well the documents bear out this reading. */
    double support() {
        return statements.stream().mapToDouble(Statement::strength).sum();
    }
}
