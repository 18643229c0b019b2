package dev.engram.machine.internal.plan.names;

import dev.engram.index.Symbol;
import dev.engram.machine.LinkedName;
import dev.engram.machine.internal.model.Wording;
import java.util.List;

/**
 * One way to take a question's names.
 *
 * @param wording the question, with a blank for each name
 */
public record Linking(Wording wording, List<LinkedName> names, double probability) {
    public List<Symbol> symbols() {
        return names.stream().map(name -> Symbol.of(name.symbol())).toList();
    }
}
