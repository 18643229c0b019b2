package dev.engram.benchmarks.compound;

import ai.djl.ndarray.NDArray;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.engram.benchmarks.DataFolder;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Rows;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.decomposer.SimpleAnswerer;
import dev.engram.machine.internal.plan.decomposer.Splitting;
import dev.engram.machine.internal.plan.decomposer.Words;
import dev.engram.training.internal.descent.Descent;
import dev.engram.training.internal.descent.Losses;
import dev.engram.training.internal.triples.SplitTeaching;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * A question's right paths are those that reach most of its answers. Questions that have no path are left out. The topic
 * entity is taken as linked, as in "Learning to Decompose": the words of its key become a blank.
 */
@Command(
        name = "webquestions",
        description = "Names the relation paths of WebQuestions, with the decomposer and with a classifier alone.")
public final class WebQuestionsCommand implements Callable<Integer> {
    private static final int PARTS = 2;
    private static final int BATCH = 32;
    private static final double RATE = 0.004;

    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--steps", description = "The gradient steps of each.")
    int steps = 2000;

    @Option(names = "--split", description = "The questions to score on: test, val or devtest.")
    String split = "test";

    @Option(names = "--seed", description = "Of training.")
    long seed = 1;

    @Override
    public Integer call() throws IOException {
        Labelled taught = read("trainmodel");
        Labelled scored = read(split);
        List<String> classes = taught.classes();
        System.out.printf(
                Locale.ROOT,
                "%,d questions to learn from, with %d relations; %,d to score%n",
                taught.questions().size(),
                classes.size() - 1,
                scored.questions().size());
        Random random = new Random(seed);
        try (Splitting splitting = new Splitting(
                SplitTeaching.teach(
                        taught.lessons(PARTS, random), taught.words(), classes.size(), steps, noise(), random),
                PARTS,
                classes.size())) {
            print(
                    "Decomposer",
                    scored.accuracy(classes, words -> splitting.split(words).classes()));
        }
        print("The same answerers, each given the whole question", undivided(taught, scored));
        return 0;
    }

    private double undivided(Labelled taught, Labelled scored) {
        Vocabulary vocabulary = new Vocabulary(taught.words());
        int classes = taught.classes().size();
        Supplier<SplitTeaching.Lesson> lessons = taught.lessons(PARTS, new Random(seed));
        Noise noise = noise();
        try (Weights weights = Weights.learnable(seed)) {
            new Descent(weights).anneal(steps, RATE, pass -> {
                List<SplitTeaching.Lesson> batch =
                        Stream.generate(lessons).limit(BATCH).toList();
                List<List<String>> texts =
                        batch.stream().map(SplitTeaching.Lesson::words).toList();
                Words words = new Words(pass, vocabulary, true, texts, noise);
                return IntStream.range(0, PARTS)
                        .mapToObj(part -> Losses.choice(
                                pass,
                                SimpleAnswerer.logits(pass, words, part, texts, classes, noise),
                                batch.stream()
                                        .map(lesson -> lesson.classes().get(part))
                                        .toList()))
                        .reduce(NDArray::add)
                        .orElseThrow();
            });
            return scored.accuracy(taught.classes(), question -> {
                try (Pass pass = weights.newPass()) {
                    Words words = new Words(pass, vocabulary, true, List.of(question), Noise.NONE);
                    return IntStream.range(0, PARTS)
                            .mapToObj(part ->
                                    SimpleAnswerer.logits(pass, words, part, List.of(question), classes, Noise.NONE))
                            .map(logits -> Rows.argMax(logits.toFloatArray(), 0, classes))
                            .toList();
                }
            });
        }
    }

    /** Real questions seldom repeat, so more is hidden than from MetaQA's. */
    private Noise noise() {
        return new Noise(0.2, 0.3, new SplittableRandom(seed));
    }

    private Labelled read(String name) throws IOException {
        JsonNode questions = tree("main", name);
        JsonNode topics = tree("d-freebase", name);
        JsonNode paths = tree("d-freebase-rp", name);
        Labelled labelled = new Labelled(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < questions.size(); i++) {
            List<JsonNode> all = paths.get(i).path("relPaths").valueStream().toList();
            int most = all.stream().mapToInt(path -> path.get(1).asInt()).max().orElse(0);
            List<List<String>> right = all.stream()
                    .filter(path -> path.get(1).asInt() == most)
                    .map(path -> path.get(0).valueStream().map(JsonNode::asText).toList())
                    .toList();
            if (!right.isEmpty()) {
                labelled.questions()
                        .add(blanked(
                                questions.get(i).path("qText").asText(),
                                topics.get(i).path("freebaseKey").asText()));
                labelled.chains().add(right);
            }
        }
        // Of several right paths, the one that is most often right is taught.
        Map<List<String>, Long> counts = labelled.chains().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(path -> path, Collectors.counting()));
        labelled.chains()
                .replaceAll(right -> right.stream()
                        .sorted(Comparator.comparingLong(path -> -counts.getOrDefault(path, 0L)))
                        .toList());
        return labelled;
    }

    private static List<String> blanked(String question, String topic) {
        List<String> named = List.of(topic.split("_", -1));
        List<String> words = new ArrayList<>();
        for (String word : Word.keys(Word.split(question))) {
            boolean isNamed = named.contains(word) && !Terms.isFunctionWord(word);
            if (!isNamed || words.isEmpty() || !words.get(words.size() - 1).equals(Wording.BLANK)) {
                words.add(isNamed ? Wording.BLANK : word);
            }
        }
        return words;
    }

    private JsonNode tree(String kind, String name) throws IOException {
        return new ObjectMapper()
                .readTree(String.join("\n", data.lines("webquestions/" + kind + "/" + name + ".json")));
    }

    private static void print(String name, double accuracy) {
        System.out.printf(Locale.ROOT, "%s: %.1f%n", name, accuracy);
    }
}
