package dev.engram.benchmarks.stream;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.engram.benchmarks.lifelong.Names;
import dev.engram.ingest.json.JsonFields;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntSupplier;

/**
 * Writes, replaces and deletes documents of its own through any node, one at a time, and remembers what each must be.
 * A document tells where one person went, and every version has a title of its own.
 */
final class Client {
    private static final List<String> PLACES = List.of("bathroom", "bedroom", "garden", "hallway", "kitchen", "office");
    private static final int OPEN_IDS = 12;

    /** Enough for a document of three parts. */
    private static final int LONG_LINES = 150;

    /** One state of a document. That of no document has an empty title. */
    record Version(String title, String text, String place) {
        static final Version NONE = new Version("", "", "");
    }

    /** For each person, the last acknowledged version, and then a later one that may or may not have arrived. */
    final Map<String, List<Version>> expected = new HashMap<>();

    final List<String> faults = new ArrayList<>();
    long acknowledged;
    long doubtful;
    long probes;

    private final List<String> open = new ArrayList<>();
    private final List<Node> nodes;
    private final Random random;
    private final IntSupplier people;

    Client(List<Node> nodes, long seed, IntSupplier people) {
        this.nodes = nodes;
        this.random = new Random(seed);
        this.people = people;
    }

    void step() {
        int through = random.nextInt(nodes.size());
        if (!nodes.get(through).isReady()) {
            return;
        }
        while (open.size() < OPEN_IDS) {
            open.add(Names.person(people.getAsInt()));
        }
        String person = open.get(random.nextInt(open.size()));
        Version version = random.nextInt(4) == 0 ? Version.NONE : version(person);
        String path = Node.SPACE + "/documents/" + person;
        Optional<String> receipt = (version.equals(Version.NONE)
                        ? nodes.get(through).attempt("DELETE", path, "")
                        : nodes.get(through).attempt("PUT", path, json(version)))
                .map(Node::body);
        if (receipt.isEmpty()) {
            doubtful++;
            expected.put(
                    person,
                    List.of(expected.getOrDefault(person, List.of(Version.NONE)).get(0), version));
            // It could yet arrive after a later write.
            open.remove(person);
            return;
        }
        acknowledged++;
        expected.put(person, List.of(version));
        // A later write would hide a lost one, so most versions are either probed or the last.
        if (random.nextInt(3) == 0) {
            open.remove(person);
        } else if (random.nextInt(30) == 0) {
            probe(nodes.get((through + 1) % nodes.size()), path, receipt.get(), version);
        }
    }

    /** Another node must show the write to a read that names its position. */
    private void probe(Node node, String path, String receipt, Version version) {
        String position = JsonFields.parse(receipt).object().path("position").asText();
        node.attempt("GET", path + "?after=" + position, "").ifPresent(response -> {
            probes++;
            String title = response.statusCode() == 404
                    ? ""
                    : JsonFields.parse(Node.body(response))
                            .object()
                            .path("title")
                            .asText();
            if (!title.equals(version.title())) {
                faults.add(
                        node + " had \"" + title + "\" at " + path + " after the write of \"" + version.title() + "\"");
            }
        });
    }

    private Version version(String person) {
        String place = PLACES.get(random.nextInt(PLACES.size()));
        String filler = random.nextInt(300) == 0 ? ("-".repeat(1000) + "\n\n").repeat(LONG_LINES) : "";
        return new Version("v" + (acknowledged + doubtful), filler + person + " went to the " + place + ".", place);
    }

    private static String json(Version version) {
        return JsonNodeFactory.instance
                .objectNode()
                .put("title", version.title())
                .put("text", version.text())
                .toString();
    }
}
