package dev.engram.cli;

import dev.engram.index.Findings;
import dev.engram.ingest.Operations;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Read the whole store, and compare its index with its documents and facts.",
        footer = Main.EXAMPLE + "check --repair")
final class CheckCommand implements Callable<Integer> {
    @Mixin
    StoreOptions store = new StoreOptions();

    @Option(names = "--repair", description = "Rebuild an index that differs. Reads and writes wait for that.")
    boolean repair;

    @Option(
            names = "--accept-loss",
            description = "Go on with what is left of a store that has lost writes. Keep a copy of its folder first.")
    boolean acceptLoss;

    @Option(names = "--json", description = "Print one JSON object.")
    boolean json;

    @Override
    public Integer call() {
        if (acceptLoss) {
            if (store.url != null) {
                throw new WrongUsageException("--accept-loss is for a store that does not open. Give --store.");
            }
            Operations.acceptLoss(store.folder());
        }
        Findings found = new Progress()
                .of(
                        "Checking",
                        () -> store.use(
                                engram -> engram.operations().check(repair),
                                remote ->
                                        Remote.as(remote.call("POST", "/v1/check?repair=" + repair), Findings.class)));
        boolean sound = found.truth().isEmpty() && found.index().isEmpty();
        if (json) {
            Terminal.printJson(found);
            return sound ? 0 : 1;
        }
        Stream.concat(found.truth().stream(), found.index().stream()).forEach(Terminal::print);
        if (found.rebuilt()) {
            Terminal.print("The index was missing or damaged, and has been rebuilt.");
        }
        if (sound) {
            Terminal.print("The store is sound: " + Terminal.count(found.documents(), "document") + ", "
                    + Terminal.count(found.facts(), "fact") + ".");
        } else {
            Terminal.error(
                    found.truth().isEmpty()
                            ? "The index is wrong. Rebuild it with check --repair."
                            : "The store is damaged. Restore a backup, or let a new folder build itself from Kafka.");
        }
        return sound ? 0 : 1;
    }
}
