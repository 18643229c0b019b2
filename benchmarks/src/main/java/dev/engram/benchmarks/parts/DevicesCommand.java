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
import dev.engram.machine.Model;
import dev.engram.machine.internal.encode.prose.ClauseEncoder;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.skills.EnglishSkill;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Times the encoder of {@code english} alone. The facts are compared with those of the CPU. */
@Command(
        name = "devices",
        description = "Measures the English encoder on each device, on the films' sentences.",
        footer = "The CPU has all the processors that this command has. For one core, run it under taskset.")
public final class DevicesCommand implements Callable<Integer> {
    @Mixin
    DataFolder data = new DataFolder();

    @Option(names = "--sentences", description = "At least this many are timed.")
    int sentences = 4000;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        if (sentences < 1) {
            throw new InvalidInputException("--sentences must be at least 1.");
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
        out.println(
                "| Device | Sentences/s | ÷ the CPU's | Facts that only it or only the CPU has |\n|---|---|---|---|");
        Map<String, Backend> backends = new LinkedHashMap<>(Map.of("cpu", Backend.CPU));
        IntStream.range(0, Backend.gpus()).forEach(gpu -> backends.put("cuda:" + gpu, Backend.on(OptionalInt.of(gpu))));
        backends.put("cpu, with a GPU's graphs", Backend.LIKE_A_GPU);
        Set<Placed> first = null;
        double firstSeconds = 0;
        for (Map.Entry<String, Backend> backend : backends.entrySet()) {
            try (ClauseEncoder encoder = new ClauseEncoder(weights, backend.getValue())) {
                encoder.encode(narratives.subList(0, (narratives.size() + 3) / 4));
                List<EncodedSentences> readings = new ArrayList<>();
                double seconds = Timings.seconds(() -> readings.addAll(encoder.encode(narratives)));
                Set<Placed> facts = facts(readings);
                if (first == null) {
                    first = facts;
                    firstSeconds = seconds;
                }
                long both = facts.stream().filter(first::contains).count();
                long either = first.size() + facts.size() - both;
                out.printf(
                        Locale.ROOT,
                        "| %s | %,.0f | %.2f | %,d of %,d |%n",
                        backend.getKey(),
                        count / seconds,
                        firstSeconds / seconds,
                        either - both,
                        either);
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
