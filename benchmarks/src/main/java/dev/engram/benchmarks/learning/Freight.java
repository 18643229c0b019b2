package dev.engram.benchmarks.learning;

import dev.engram.training.internal.english.Capital;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A generated world that knows its own answers. Crates go aboard ships and are put ashore, and ships sail between
 * ports, so a crate is where its ship is, or where that ship was when it unloaded. Each kind of event has several
 * wordings, active and passive, and some sentences bear on no question.
 */
final class Freight {
    private static final List<String> LOADING = List.of(
            "{ship} loaded {crate}.",
            "{crate} was loaded by {ship}.",
            "{crate} was hoisted onto {ship}.",
            "{ship} took {crate} aboard.");
    private static final List<String> UNLOADING =
            List.of("{ship} unloaded {crate}.", "{crate} was unloaded by {ship}.", "{crate} was put ashore by {ship}.");
    private static final List<String> SAILING = List.of(
            "{ship} sailed to {port}.",
            "{ship} docked at {port}.",
            "{port} was reached by {ship}.",
            "{ship} was towed into {port}.",
            "{port} welcomed {ship}.");
    private static final List<String> IDLE =
            List.of("{ship} radioed {port}.", "{crate} was ordered from {port}.", "A storm was forecast for {port}.");
    private static final List<String> QUESTIONS =
            List.of("Where is {crate}?", "Which port is {crate} in?", "In which port can {crate} be found?");

    private final Random random;
    private final List<String> crates;
    private final List<String> ships;
    private final List<String> ports;
    private final List<String> story = new ArrayList<>();
    private final Map<String, String> aboard = new HashMap<>();
    private final Map<String, String> ashore = new HashMap<>();
    private final Map<String, String> docked = new HashMap<>();

    /** A question and its answer. */
    record Pair(String question, String answer) {}

    /** @param size how many crates, ships and ports there are of each */
    Freight(int size, MadeUpWords names, Random random) {
        this.random = random;
        this.crates = names(size, names);
        this.ships = names(size, names);
        this.ports = names(size, names);
    }

    List<String> story() {
        return List.copyOf(story);
    }

    void tell(int sentences) {
        for (int i = 0; i < sentences; i++) {
            story.add(event(any(crates), any(ships), any(ports)));
        }
    }

    /** About a random crate, if the story says where that one is. */
    Optional<Pair> ask() {
        String crate = any(crates);
        String port = aboard.containsKey(crate) ? docked.get(aboard.get(crate)) : ashore.get(crate);
        return Optional.ofNullable(port).map(answer -> new Pair(word(QUESTIONS, crate, "", ""), answer));
    }

    private String event(String crate, String ship, String port) {
        double kind = random.nextDouble();
        if (kind < 0.15) {
            return word(IDLE, crate, ship, port);
        }
        String carrier = aboard.get(crate);
        if (kind < 0.6) {
            docked.put(ship, port);
            return word(SAILING, crate, ship, port);
        }
        if (carrier == null) {
            aboard.put(crate, ship);
            return word(LOADING, crate, ship, port);
        }
        aboard.remove(crate);
        ashore.compute(crate, (key, before) -> docked.get(carrier));
        return word(UNLOADING, crate, carrier, port);
    }

    private String word(List<String> wordings, String crate, String ship, String port) {
        return any(wordings).replace("{crate}", crate).replace("{ship}", ship).replace("{port}", port);
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> names(int count, MadeUpWords words) {
        return Stream.generate(words::next).limit(count).map(Capital::first).toList();
    }
}
