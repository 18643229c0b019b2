package dev.engram.benchmarks.english;

import dev.engram.machine.internal.model.ModelFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** The model file, for the steps after {@code assemble}, each of which changes it in place. */
final class Assembled {
    @Parameters(description = "The file that assemble wrote. Only this command's part of it is changed.")
    Path model = Path.of("");

    ModelFile read() throws IOException {
        return ModelFile.read(Files.readAllBytes(model), model.toString());
    }

    void write(ModelFile changed) throws IOException {
        Files.write(model, changed.toBytes());
    }
}
