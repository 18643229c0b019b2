package dev.engram.cli;

import dev.engram.index.ModelMismatchException;
import dev.engram.index.Space;
import dev.engram.ingest.Engram;
import dev.engram.machine.Model;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The model that new spaces are bound to. */
final class ModelOption {
    @Option(
            names = "--model",
            paramLabel = "MODEL",
            description = "A shipped model's name, or a file, to bind new spaces to. Default: " + Model.DEFAULT)
    @Nullable
    String name;

    /** Null if none was named. */
    @Nullable
    Model load() {
        return name == null ? null : Model.load(name);
    }

    static void refuseIfBoundToAnother(Engram engram, String space, @Nullable Model model) {
        Space bound = engram.spaces().stream()
                .filter(served -> served.name().equals(space))
                .findFirst()
                .orElse(null);
        if (model != null && bound != null && !model.answersTo(bound.model())) {
            throw new ModelMismatchException(new Space(space, model.hash()), bound.model());
        }
    }
}
