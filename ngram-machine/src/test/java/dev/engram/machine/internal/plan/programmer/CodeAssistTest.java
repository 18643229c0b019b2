package dev.engram.machine.internal.plan.programmer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CodeAssistTest {
    private static final Repertoire REPERTOIRE = Repertoire.forTriples(List.of("wrote", "sold", "born"));

    private final FactTable facts = FactTable.of(List.of(
            Tuple.of("Ann", "wrote", "Dawn"),
            Tuple.of("Ann", "wrote", "Noon"),
            Tuple.of("Bob", "wrote", "Noon"),
            Tuple.of("Ann", "untaught", "Bob"),
            Tuple.of("Ann", "born", "1970"),
            Tuple.of("Dawn", "sold", "900"),
            Tuple.of("Noon", "sold", "50")));

    private final Scope scope = Scope.forTraining(facts, Set.of());

    @Test
    void onlyTaughtLinksThatLeadOnAreOffered() {
        CodeAssist assist = new CodeAssist(scope, REPERTOIRE, List.of(Symbol.of("Ann")));

        assertThat(assist.options(assist.after(assist.start(), new Token.Call(Operation.HOP, 0))))
                .map(token -> ((Token.Cross) token).link().relation().text())
                .containsExactly("born", "wrote");
    }

    @Test
    void whateverCanBeWrittenUsesEveryNameAndResultAndRunsAgainFromItsText() {
        Random random = new Random(1);
        Set<Class<?>> kinds = new HashSet<>();
        for (int trial = 0; trial < 20_000; trial++) {
            List<Symbol> names = Stream.of("Ann", random.nextBoolean() ? "Bob" : "100")
                    .map(Symbol::of)
                    .toList();
            CodeAssist assist = new CodeAssist(scope, REPERTOIRE, names);
            PartialProgram partial = assist.start();
            while (partial != null && !partial.isFinished()) {
                List<Token> options = assist.options(partial);
                partial = options.isEmpty() ? null : assist.after(partial, options.get(random.nextInt(options.size())));
            }
            if (partial != null) {
                String text = new Program(partial.steps()).toString();
                partial.steps().forEach(step -> kinds.add(step.getClass()));
                assertThat(text)
                        .contains(names.stream().map(name -> "\"" + name + "\"").toList());
                IntStream.range(0, partial.steps().size() - 1)
                        .forEach(step -> assertThat(text).contains(" v" + step));
                assertThat(scope.newExecutor().trace(Program.parse(text)).answers())
                        .map(Value::symbol)
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(partial.symbols());
            }
        }
        assertThat(kinds).hasSize(6);
    }
}
