package dev.engram.training.internal.domain;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.encode.domain.DomainSchema;
import dev.engram.machine.internal.encode.domain.DomainSchema.Relation;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the relations in which a later fact replaces an earlier one: those that then get more lessons right. */
final class Replacement {
    /** Less of a gain may be luck. */
    private static final int MIN_GAIN = 2;

    private static final double MIN_SHARE_GAINED = 0.05;

    private Replacement() {}

    static DomainSchema learn(DomainSchema schema, List<Solved> lessons, FactSource facts) {
        return schema.withRelations(schema.relations().stream()
                .map(relation -> learn(schema, relation, lessons, facts))
                .toList());
    }

    private static Relation learn(DomainSchema schema, Relation relation, List<Solved> all, FactSource facts) {
        List<DomainLesson> lessons = all.stream()
                .filter(solved -> solved.channel() == relation.channel())
                .map(Solved::lesson)
                .toList();
        Relation best = relation;
        double toBeat = right(schema, relation, lessons, facts) + Math.max(MIN_GAIN, MIN_SHARE_GAINED * lessons.size());
        Relation oneObject = relation.singleValued(Direction.FORWARD);
        for (Relation changed : List.of(
                oneObject, relation.singleValued(Direction.BACKWARD), oneObject.singleValued(Direction.BACKWARD))) {
            long right = right(schema, changed, lessons, facts);
            if (right >= toBeat) {
                best = changed;
                toBeat = right + MIN_GAIN;
            }
        }
        return best;
    }

    /** How many lessons get exactly their answers, at the default confidence. */
    private static long right(DomainSchema schema, Relation relation, List<DomainLesson> lessons, FactSource facts) {
        return lessons.stream()
                .filter(lesson -> {
                    Executor executor = new Executor(
                            facts, schema.withRelations(List.of(relation)).singleValued(), Order.END);
                    Set<Symbol> given = executor
                            .hop(List.of(Value.of(lesson.name())), Reach.ALL, relation.link(lesson.direction()))
                            .stream()
                            .filter(value -> value.confidence() >= AskOptions.DEFAULT.minConfidence())
                            .map(Value::symbol)
                            .collect(Collectors.toSet());
                    return given.equals(Set.copyOf(lesson.answers()));
                })
                .count();
    }
}
