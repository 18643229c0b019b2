package dev.engram.machine.internal.plan.tables;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.EntityOutline;
import dev.engram.index.internal.facts.EntityVersion;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.cells.Grid;
import dev.engram.machine.internal.cells.Numbers;
import dev.engram.machine.internal.cells.Spelling;
import dev.engram.machine.internal.questions.Mentions;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the entity that a question is about. */
final class EntityNames {
    /** An entity, and how the question writes it. */
    record Subject(EntityOutline entity, String written) {}

    private EntityNames() {}

    /** Empty if it names none, or several. */
    static Optional<Subject> subject(String question, SpaceView space, Order now) {
        Mentions mentions = new Mentions(question, space, UnaryOperator.identity());
        List<Symbol> names = Mentions.longest(mentions.symbols().keySet()).stream()
                .map(mentions::written)
                .filter(name -> !Terms.isFunctionWord(name.key()))
                .toList();
        List<Subject> byKey = names.stream()
                .flatMap(
                        name -> space.entitiesNamed(name, now).stream().map(entity -> new Subject(entity, name.text())))
                .filter(subject -> !Numbers.isWhole(subject.written()) || followsItsKind(question, subject))
                .filter(subject -> !isOnlyPointedTo(question, subject, space, now))
                .toList();
        List<Subject> found = byKey.isEmpty()
                ? names.stream().flatMap(name -> byValue(name, space, now)).toList()
                : byKey;
        if (found.size() > 1) {
            // The others may be values of its fields, as its owner is.
            found = found.stream()
                    .filter(subject -> byKey.stream()
                            .allMatch(other -> other.equals(subject) || hasAsValue(subject.entity(), other.written())))
                    .toList();
        }
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    /** A number is a key only after a word of its collection's name, as in "order 17". */
    private static boolean followsItsKind(String question, Subject subject) {
        List<String> before = Spelling.keys(question.substring(0, Math.max(0, question.indexOf(subject.written()))));
        List<String> kind = Heading.words(subject.entity().sample().columns().get(0)).stream()
                .map(Spelling::key)
                .toList();
        return !Collections.disjoint(kind, before.subList(Math.max(0, before.size() - 2), before.size()));
    }

    /** Whether the question asks for other entities, which have it as a value: the vans at a depot. */
    private static boolean isOnlyPointedTo(String question, Subject subject, SpaceView space, Order now) {
        Set<String> words = new HashSet<>(Spelling.keys(question));
        subject.entity()
                .sample()
                .columns()
                .forEach(column ->
                        Heading.words(column).stream().map(Spelling::key).forEach(words::remove));
        return space.links(List.of(Symbol.of(subject.written())), now).entrySet().stream()
                .filter(link -> link.getKey().direction() == Direction.BACKWARD)
                .flatMap(link -> Stream.ofNullable(link.getValue().version()))
                .flatMap(other -> Heading.words(other.collection()).stream())
                .anyMatch(word -> words.contains(Spelling.key(word)));
    }

    private static boolean hasAsValue(EntityOutline entity, String value) {
        return Grid.of(entity.sample()).columns().stream().skip(1).anyMatch(column -> column.has(value))
                || entity.had().values().stream().anyMatch(values -> values.contains(value));
    }

    /** The entity that alone has ever had a name as a value, in a field whose values differ from entity to entity. */
    private static Stream<Subject> byValue(Symbol name, SpaceView space, Order now) {
        List<StoredFact> facts = Numbers.isWhole(name.text())
                ? List.of()
                : space.links(List.of(name), now).entrySet().stream()
                        .filter(link -> link.getKey().direction() == Direction.BACKWARD
                                && link.getValue().version() != null)
                        .flatMap(link -> space.latestOfEach(name, link.getKey(), now, 2).stream())
                        .toList();
        EntityVersion version =
                facts.size() == 1 && !facts.get(0).fact().ends() ? facts.get(0).version() : null;
        if (version == null) {
            return Stream.of();
        }
        return space.entitiesNamed(Symbol.of(version.entity()), now).stream()
                .filter(entity -> entity.id().equals(version.entityId())
                        && tellsApart(entity, facts.get(0).tuple().relation()))
                .map(entity -> new Subject(entity, name.text()));
    }

    private static boolean tellsApart(EntityOutline entity, Symbol field) {
        Grid grid = Grid.of(entity.sample());
        return !grid.lacksField(field)
                && grid.measure(field).column().values().size()
                        == entity.sample().rows();
    }
}
