package dev.engram.benchmarks.parts;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.Timings;
import dev.engram.index.Fact;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Tuple;
import dev.engram.ingest.internal.Part;
import dev.engram.ingest.internal.PartEncoder;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.machine.Hardware;
import dev.engram.machine.Model;
import dev.engram.machine.internal.encode.prose.ClauseEncoder;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.skills.EnglishSkill;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Times the encoder of {@code english} alone. The facts are compared with those of the CPU at the first batch size. */
@Command(
        name = "devices",
        description = "Measures the English encoder on each device and at each batch size, on the films' sentences.",
        footer = "The CPU has all the processors that this command has. For one core, run it under taskset.")
public final class DevicesCommand implements Callable<Integer> {
    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--devices", split = ",", description = "Default: the CPU and every GPU.")
    @Nullable
    List<String> devices;

    @Option(names = "--batches", split = ",", description = "In sentences.")
    List<Integer> batches = List.of(32, 8, 128, 512);

    @Option(names = "--sentences", description = "At least this many are timed.")
    int sentences = 4000;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        if (sentences < 1 || batches.stream().anyMatch(batch -> batch < 1)) {
            throw new InvalidInputException("--sentences and --batches must be at least 1.");
        }
        List<Narrative> narratives = narratives();
        int count = narratives.stream()
                .mapToInt(narrative -> narrative.sentences().size())
                .sum();
        byte[] weights;
        try (Model model = Model.load("english")) {
            weights = ModelFile.read(model.bytes(), "english").bytes(EnglishSkill.ENCODER);
        }
        PrintWriter out = spec.commandLine().getOut();
        out.printf(
                Locale.ROOT,
                "Sentences: %,d. Processors: %d.%n",
                count,
                Runtime.getRuntime().availableProcessors());
        out.println("| Device | Batch | Sentences/s | ÷ the first | Facts that differ |\n|---|---|---|---|---|");
        Set<Placed> first = null;
        double firstSeconds = 0;
        for (String choice : devices == null ? Hardware.devices() : devices) {
            String device = Hardware.use(choice);
            for (int batch : batches) {
                try (ClauseEncoder encoder = new ClauseEncoder(weights, batch)) {
                    encoder.encode(narratives.subList(0, (narratives.size() + 3) / 4));
                    List<EncodedSentences> readings = new ArrayList<>();
                    double seconds = Timings.seconds(() -> readings.addAll(encoder.encode(narratives)));
                    Set<Placed> facts = facts(readings);
                    if (first == null) {
                        first = facts;
                        firstSeconds = seconds;
                    }
                    Set<Placed> either = new HashSet<>(first);
                    either.addAll(facts);
                    facts = facts.stream().filter(first::contains).collect(Collectors.toSet());
                    out.printf(
                            Locale.ROOT,
                            "| %s | %d | %,.0f | %.2f | %,d of %,d |%n",
                            device,
                            batch,
                            count / seconds,
                            firstSeconds / seconds,
                            either.size() - facts.size(),
                            either.size());
                }
            }
        }
        return 0;
    }

    /** Without its confidence, whose last digit a device may round the other way. */
    private record Placed(int sentence, Tuple tuple, boolean ends) {}

    private static Set<Placed> facts(List<EncodedSentences> readings) {
        List<List<Fact>> all =
                readings.stream().flatMap(reading -> reading.facts().stream()).toList();
        return IntStream.range(0, all.size())
                .boxed()
                .flatMap(i -> all.get(i).stream().map(fact -> new Placed(i, fact.tuple(), fact.ends())))
                .collect(Collectors.toSet());
    }

    private List<Narrative> narratives() {
        List<Narrative> narratives = new ArrayList<>();
        int taken = 0;
        for (Iterator<String> lines = data.lines("films/documents.jsonl").iterator();
                taken < sentences && lines.hasNext(); ) {
            for (Part part : Part.of(DocumentJson.parse(lines.next(), DocumentJson::newId, UnknownFields.IGNORED))) {
                narratives.add(PartEncoder.narrative(part, null));
                taken += part.sentences().size();
            }
        }
        return narratives;
    }
}
