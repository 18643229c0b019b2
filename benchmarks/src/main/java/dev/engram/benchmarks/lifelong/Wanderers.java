package dev.engram.benchmarks.lifelong;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * The world of most bAbI tasks: people move, and may take, give and drop things, or be called by a pronoun.
 *
 * <p>Nobody takes a thing before the story has said where they are, so whatever has been mentioned has a known place.
 */
final class Wanderers implements World {
    private static final List<String> PLACES = List.of("bathroom", "bedroom", "garden", "hallway", "kitchen", "office");
    private static final List<String> MOVES = List.of("moved", "went", "went back", "journeyed", "travelled");
    private static final List<String> TAKES = List.of("got", "grabbed", "picked up", "took");
    private static final List<String> DROPS = List.of("dropped", "discarded", "put down", "left");
    private static final List<String> GIVES = List.of("gave", "handed", "passed");
    private static final List<String> THEN = List.of("Then", "After that", "Afterwards", "Following that");

    /** bAbI's thousand questions have no word for more, bar one. Greater counts are in digits. */
    private static final List<String> NUMBERS = List.of("none", "one", "two");

    private static final int NONE = -1;

    private final Random random;
    private final Task task;
    private final int[] placeOfPerson;

    /** For a thing that has been mentioned: where it is. */
    private final int[] placeOfThing;

    /** Where a thing was before it came to its place, if it has been carried. */
    private final int[] earlierPlaceOfThing;

    private final List<List<Integer>> heldBy = new ArrayList<>();
    private final List<List<Integer>> lyingIn = new ArrayList<>();
    private final List<Integer> mentionedPeople = new ArrayList<>();
    private final List<Integer> mentionedThings = new ArrayList<>();
    private final List<Integer> carriedThings = new ArrayList<>();
    private final List<Integer> takers = new ArrayList<>();
    private final BitSet hasTaken = new BitSet();
    private int justMoved = NONE;

    Wanderers(Random random, int people, Task task) {
        this.random = random;
        this.task = task;
        placeOfPerson = new int[people];
        Arrays.fill(placeOfPerson, NONE);

        placeOfThing = placeOfPerson.clone();
        earlierPlaceOfThing = placeOfPerson.clone();
        PLACES.forEach(place -> lyingIn.add(new ArrayList<>()));
        for (int i = 0; i < people; i++) {
            heldBy.add(new ArrayList<>());
            pick(lyingIn, random).add(i);
        }
    }

    @Override
    public Statement next() {
        boolean byPronoun = task == Task.PRONOUNS && justMoved != NONE && random.nextBoolean();
        return new Statement(byPronoun ? moveOn() : act(random.nextInt(placeOfPerson.length)), byPronoun);
    }

    @Override
    public @Nullable Question question(Random choices) {
        List<Integer> known = switch (task) {
            case THINGS -> mentionedThings;
            case EARLIER_PLACES -> carriedThings;
            // As in bAbI, where nobody is asked what they carry until they have had something.
            case COUNTS, LISTS -> takers;
            default -> mentionedPeople;
        };
        if (known.isEmpty()) {
            return null;
        }
        int asked = pick(known, choices);
        String person = Names.person(asked);
        return switch (task) {
            case THINGS -> new Question("Where is the " + Names.thing(asked) + "?", PLACES.get(placeOfThing[asked]));
            case EARLIER_PLACES ->
                new Question(
                        "Where was the " + Names.thing(asked) + " before the " + PLACES.get(placeOfThing[asked]) + "?",
                        PLACES.get(earlierPlaceOfThing[asked]));
            case YES_OR_NO -> {
                int place = choices.nextBoolean() ? placeOfPerson[asked] : choices.nextInt(PLACES.size());
                yield new Question(
                        "Is " + person + " in the " + PLACES.get(place) + "?",
                        place == placeOfPerson[asked] ? "yes" : "no");
            }
            case COUNTS -> {
                int count = heldBy.get(asked).size();
                yield new Question(
                        "How many objects is " + person + " carrying?",
                        count < NUMBERS.size() ? NUMBERS.get(count) : Integer.toString(count));
            }
            case LISTS ->
                new Question(
                        "What is " + person + " carrying?",
                        heldBy.get(asked).isEmpty()
                                ? List.of("nothing")
                                : heldBy.get(asked).stream().map(Names::thing).toList());
            default -> new Question("Where is " + person + "?", PLACES.get(placeOfPerson[asked]));
        };
    }

    private String moveOn() {
        int person = justMoved;
        justMoved = NONE;
        return pick(THEN, random) + (Names.isWoman(person) ? " she " : " he ") + move(person);
    }

    private String act(int person) {
        justMoved = NONE;
        int place = placeOfPerson[person];
        int choice = task == Task.PLACES || task == Task.PRONOUNS ? NONE : random.nextInt(4);
        if (choice == 0 && place != NONE && !lyingIn.get(place).isEmpty()) {
            int thing = transfer(lyingIn.get(place), heldBy.get(person));
            if (placeOfThing[thing] == NONE) {
                mentionedThings.add(thing);
            }
            if (!hasTaken.get(person)) {
                hasTaken.set(person);
                takers.add(person);
            }
            placeOfThing[thing] = place;
            return handle(person, TAKES, thing);
        }
        if (choice == 1 && !heldBy.get(person).isEmpty()) {
            int other = task == Task.COUNTS ? pick(mentionedPeople, random) : person;
            if (other != person && placeOfPerson[other] == place) {
                int thing = transfer(heldBy.get(person), heldBy.get(other));
                return Names.person(person) + " " + pick(GIVES, random) + " the " + Names.thing(thing) + " to "
                        + Names.person(other) + ".";
            }
            return handle(person, DROPS, transfer(heldBy.get(person), lyingIn.get(place)));
        }
        justMoved = person;
        return Names.person(person) + " " + move(person);
    }

    private String move(int person) {
        if (placeOfPerson[person] == NONE) {
            mentionedPeople.add(person);
        }
        placeOfPerson[person] = (placeOfPerson[person] + 1 + random.nextInt(PLACES.size() - 1)) % PLACES.size();
        for (int thing : heldBy.get(person)) {
            if (earlierPlaceOfThing[thing] == NONE) {
                carriedThings.add(thing);
            }
            earlierPlaceOfThing[thing] = placeOfThing[thing];
            placeOfThing[thing] = placeOfPerson[person];
        }
        return pick(MOVES, random) + " to the " + PLACES.get(placeOfPerson[person]) + ".";
    }

    private String handle(int person, List<String> verbs, int thing) {
        return Names.person(person) + " " + pick(verbs, random) + " the " + Names.thing(thing)
                + (random.nextBoolean() ? " there." : ".");
    }

    /** Moves a random thing from one list to another, in constant time. */
    private int transfer(List<Integer> from, List<Integer> to) {
        int thing = from.set(random.nextInt(from.size()), from.get(from.size() - 1));
        from.remove(from.size() - 1);
        to.add(thing);
        return thing;
    }

    private static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
