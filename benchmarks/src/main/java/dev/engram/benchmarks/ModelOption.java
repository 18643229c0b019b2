package dev.engram.benchmarks;

import dev.engram.machine.Model;
import picocli.CommandLine.Option;

/** Which model is measured. */
public final class ModelOption {
    @Option(names = "--model", description = "A shipped model's name, or a file.")
    String name;

    public ModelOption(String byDefault) {
        this.name = byDefault;
    }

    public String name() {
        return name;
    }

    /** The caller closes it. */
    public Model load() {
        return Model.load(name);
    }
}
