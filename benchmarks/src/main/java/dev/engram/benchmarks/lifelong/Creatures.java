package dev.engram.benchmarks.lifelong;

import dev.engram.machine.internal.read.Statement;
import dev.engram.training.Question;
import dev.engram.training.internal.english.Capital;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The world of bAbI tasks 15 and 16. Each person is of one kind for ever, and each kind has one fear or one colour. As
 * in bAbI, the colour of one person in five is never told, and those are the ones that are asked about.
 */
final class Creatures implements World {
    private static final List<String> TIMID = List.of("mouse", "wolf", "cat", "sheep");
    private static final List<String> PLURALS = List.of("mice", "wolves", "cats", "sheep");
    private static final List<String> COLOURED = List.of("frog", "lion", "rhino", "swan");
    private static final List<String> COLOURS = List.of("gray", "green", "white", "yellow");
    private static final int KINDS = 4;
    private static final int UNTOLD = 5;

    private final int[] traitOfKind = new int[KINDS];
    private final BitSet toldKinds = new BitSet();
    private final BitSet mentioned = new BitSet();
    private final List<Integer> askable = new ArrayList<>();
    private final Random random;
    private final boolean fears;
    private final int[] kindOfPerson;
    private @Nullable Integer awaitingColour;

    Creatures(Random random, int people, boolean fears) {
        this.random = random;
        this.fears = fears;
        kindOfPerson = random.ints(people, 0, KINDS).toArray();
        Arrays.setAll(traitOfKind, kind -> (kind + 1 + random.nextInt(KINDS - 1)) % KINDS);
    }

    @Override
    public Statement next() {
        return new Statement(sentence(), false);
    }

    @Override
    public @Nullable Question question(Random choices) {
        if (askable.isEmpty() || toldKinds.cardinality() < KINDS) {
            return null;
        }
        int person = askable.get(choices.nextInt(askable.size()));
        int trait = traitOfKind[kindOfPerson[person]];
        return fears
                ? new Question("What is " + Names.person(person) + " afraid of?", TIMID.get(trait))
                : new Question("What color is " + Names.person(person) + "?", COLOURS.get(trait));
    }

    private String sentence() {
        if (awaitingColour != null) {
            int person = awaitingColour;
            awaitingColour = null;
            toldKinds.set(kindOfPerson[person]);
            return Names.person(person) + " is " + COLOURS.get(traitOfKind[kindOfPerson[person]]) + ".";
        }
        if (fears && random.nextBoolean()) {
            int kind = random.nextInt(KINDS);
            toldKinds.set(kind);
            return Capital.first(PLURALS.get(kind)) + " are afraid of " + PLURALS.get(traitOfKind[kind]) + ".";
        }
        int person = random.nextInt(kindOfPerson.length);
        if (!fears && person % UNTOLD != 0) {
            awaitingColour = person;
        } else if (!mentioned.get(person)) {
            mentioned.set(person);
            askable.add(person);
        }
        return Names.person(person) + " is a " + (fears ? TIMID : COLOURED).get(kindOfPerson[person]) + ".";
    }
}
