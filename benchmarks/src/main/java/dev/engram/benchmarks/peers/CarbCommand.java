package dev.engram.benchmarks.peers;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.ModelOption;
import dev.engram.index.Fact;
import dev.engram.machine.Model;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.Narrative;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Each sentence is a narrative of its own, and each fact is one tuple, just as the store would keep it. */
@Command(name = "carb", description = "Scores the facts that a model's encoder gives against CaRB's gold tuples.")
public final class CarbCommand implements Callable<Integer> {
    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    ModelOption modelOption = new ModelOption(Model.DEFAULT);

    @Option(names = "--openie", description = "Also scores Stanford OpenIE.")
    boolean openIe;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws IOException {
        Map<String, List<Extraction>> gold = CarbGold.read(data.lines("carb/dev-gold.tsv"));
        List<String> sentences = List.copyOf(gold.keySet());
        List<EncodedSentences> readings;
        try (Model model = modelOption.load()) {
            readings = model.encode(sentences.stream()
                    .map(sentence -> Narrative.of(List.of(sentence)))
                    .toList());
        }
        PrintWriter out = spec.commandLine().getOut();
        out.printf(Locale.ROOT, "Model: %s. Sentences: %,d.%n", modelOption.name(), sentences.size());
        out.printf("%-22s %6s %9s %6s %9s %7s%n", "", "F1", "Precision", "Recall", "Threshold", "Tuples");
        print("Stored facts", CarbScore.best(gold, tuples(sentences, readings)));
        if (openIe) {
            print("Stanford OpenIE", CarbScore.best(gold, peerTuples(sentences)));
        }
        return 0;
    }

    private static Map<String, List<Extraction>> tuples(List<String> sentences, List<EncodedSentences> readings) {
        Map<String, List<Extraction>> tuples = new HashMap<>();
        for (int i = 0; i < sentences.size(); i++) {
            List<Fact> facts = readings.get(i).facts().get(0);
            tuples.put(sentences.get(i), facts.stream().map(Extraction::of).toList());
        }
        return tuples;
    }

    private static Map<String, List<Extraction>> peerTuples(List<String> sentences) throws IOException {
        Map<String, List<Extraction>> tuples = new HashMap<>();
        try (StanfordOpenIe peer = StanfordOpenIe.start()) {
            sentences.forEach(sentence -> tuples.put(sentence, peer.extract(List.of(sentence))));
        }
        return tuples;
    }

    private void print(String name, CarbScore score) {
        spec.commandLine()
                .getOut()
                .printf(
                        Locale.ROOT,
                        "%-22s %6.1f %9.1f %6.1f %9.3f %,7d%n",
                        name,
                        100 * score.f1(),
                        100 * score.precision(),
                        100 * score.recall(),
                        score.threshold(),
                        score.tuples());
    }
}
