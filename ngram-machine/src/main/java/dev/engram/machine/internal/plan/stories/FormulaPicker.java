package dev.engram.machine.internal.plan.stories;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.LinkedName;
import dev.engram.machine.internal.encode.stories.Schema;
import dev.engram.machine.internal.encode.stories.WordingReader;
import dev.engram.machine.internal.encode.stories.WordingReader.Choices;
import dev.engram.machine.internal.layers.Memo;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.program.Run;
import dev.engram.machine.internal.program.Value;
import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers the questions whose programs are more than hops: it picks a formula, and fills in the names. Safe for many threads. */
public final class FormulaPicker implements AutoCloseable {
    private final Schema schema;
    private final List<Symbol> relations;
    private final List<Formula> formulas;
    private final WordingReader reader;

    /** Questions of one wording look alike to the network, which then need not run again. */
    private final Memo<IntBuffer, Choices> chosen = new Memo<>(20_000);

    public FormulaPicker(Schema schema, List<Formula> formulas, SavedNetwork part) {
        this.schema = schema;
        this.relations = schema.symbols();
        this.formulas = formulas;
        this.reader = new WordingReader(part, formulas.size());
    }

    public @Nullable Solution solve(String question, Scope scope) {
        List<Word> words = Word.split(question);
        if (!WordingReader.isReadable(words)) {
            return null;
        }
        Choices choices = chosen.get(
                IntBuffer.wrap(reader.ids(words)),
                ids -> reader.read(List.of(ids.array())).get(0));
        List<Symbol> written = choices.names(question, words);
        if (choices.meaning() < 0 || formulas.get(choices.meaning()).blanks() != written.size()) {
            return null;
        }
        List<Symbol> names = written.stream().map(schema::canonical).toList();
        for (Script.Rated rated : formulas.get(choices.meaning()).scripts()) {
            Script script = rated.script();
            Run run = scope.newExecutor().trace(script.program(names, relations));
            List<Value> answers = script.answers(run);
            // Of someone who is never mentioned, it is not known that they have nothing.
            if (!answers.isEmpty()
                    && (!answers.get(0).grounds().isEmpty() || scope.facts().mentions(names.get(script.name())))) {
                List<LinkedName> linked = IntStream.range(0, names.size())
                        .mapToObj(i -> new LinkedName(
                                written.get(i).text(), names.get(i).text(), true, List.of()))
                        .toList();
                return new Solution(run, choices.probability() * rated.precision(), answers, linked, List.of());
            }
        }
        return null;
    }

    @Override
    public void close() {
        reader.close();
    }
}
