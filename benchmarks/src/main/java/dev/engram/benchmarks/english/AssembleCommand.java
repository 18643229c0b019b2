package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.machine.Provenance;
import dev.engram.machine.TrainingSettings;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.networks.PinnedFile;
import dev.engram.machine.internal.networks.Sha256;
import dev.engram.machine.internal.skills.EnglishSkill;
import dev.engram.training.internal.english.corpora.Squad;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "assemble", description = "Writes the model from its trained parts.")
final class AssembleCommand implements Callable<Integer> {
    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    Workshop workshop = new Workshop();

    @Option(names = "--out", required = true, description = "The model file to write.")
    Path out = Path.of("");

    @Override
    public Integer call() throws IOException {
        String dataHash = Sha256.hex(data.folder().resolve("squad/train.jsonl"));
        int pairs = Squad.read(data.folder()).pairs().size();
        Files.write(
                out,
                ModelFile.read(workshop.read("programmer"), "of the programmer")
                        .put(
                                ModelFile.PROVENANCE,
                                new Provenance(dataHash, pairs, null, TrainingSettings.DEFAULT, 0, 0, 0))
                        .naming(PinnedFile.ALL)
                        .putBytes(EnglishSkill.ENCODER, workshop.read("encoder"))
                        .toBytes());
        return 0;
    }
}
