package dev.engram.training.internal.english.worlds;

import dev.engram.machine.internal.layers.WordPieces;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.training.internal.descent.Dice;
import dev.engram.training.internal.english.Capital;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.verifier.Bearing;
import dev.engram.training.internal.english.verifier.Lesson;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Questions on sentences about generated worlds. A question and its sentence choose their words apart, and most sentences
 * that do not answer name the same thing, so that the verifier has to tell relations and roles apart.
 */
public final class Passages {
    private static final int A_WORLD = 30;

    private final List<Relation> relations = Relation.readAll();
    private final Everyday everyday;
    private final Dice dice;
    private final Phrasebook phrasebook;
    private final Statements statements;
    private World world;
    private int made;

    public Passages(Everyday everyday, Random random) {
        this.everyday = everyday;
        this.dice = new Dice(random);
        this.phrasebook = new Phrasebook(dice);
        this.statements = new Statements(dice);
        this.world = new World(relations, everyday, dice);
    }

    /** A question with an answer, or of yes or no, and a sentence that affirms it, denies it or is beside the point. */
    public Lesson lesson() {
        Way way = way();
        String thing = world.any(way.from());
        String other = other(way.to(), thing);
        Bearing bearing = dice.chance(0.42) ? Bearing.AFFIRMS : dice.chance(0.12) ? Bearing.DENIES : Bearing.SILENT;
        List<String> clauses = new ArrayList<>();
        if (bearing != Bearing.SILENT) {
            clauses.add(
                    bearing == Bearing.AFFIRMS
                            ? statements.clause(way, thing, other)
                            : statements.ending(way, thing, other));
        }
        Way aside = dice.pick(world.from(way.from()));
        if (isApart(aside, way) && (clauses.isEmpty() || dice.chance(0.25))) {
            String elsewhere = aside.to().equals(way.to()) ? other : other(aside.to(), thing);
            clauses.add(dice.random().nextInt(clauses.size() + 1), statements.clause(aside, thing, elsewhere));
            other = bearing == Bearing.SILENT ? elsewhere : other;
        }
        if (clauses.isEmpty()) {
            return lesson();
        }
        boolean whether = dice.chance(0.3);
        String question = !whether
                ? Phrasebook.unmarked(phrasebook.question(way, thing, Amount.ONE))
                : way.forward()
                        ? phrasebook.whether(way.relation(), thing, other)
                        : phrasebook.whether(way.relation(), other, thing);
        return new Lesson(
                statements.sentence(clauses), Capital.first(question) + "?", whether ? null : other, Set.of(bearing));
    }

    /** Whether a sentence along one could not be taken for a sentence along the other. */
    private static boolean isApart(Way one, Way other) {
        return Collections.disjoint(one.nouns(), other.nouns())
                && one.relation().verbs().stream()
                        .noneMatch(verb -> other.relation().verbs().stream()
                                .anyMatch(theirs -> theirs.head().equals(verb.head())
                                        && theirs.middle().equals(verb.middle())));
    }

    private Way way() {
        if (++made % A_WORLD == 0) {
            world = new World(relations, everyday, dice);
        }
        Way way = dice.pick(world.ways());
        return way.from().isQuantity() ? way.reversed() : way;
    }

    private String other(Kind kind, String thing) {
        return Stream.generate(() -> world.any(kind))
                .limit(20)
                .filter(name -> !name.contains(thing) && !thing.contains(name))
                .findFirst()
                .orElseGet(() -> WordPieces.commonWord(dice.random()));
    }
}
