package dev.engram.training.internal.triples;

import dev.engram.index.Tuple;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.plan.programmer.CodeAssist;
import dev.engram.machine.internal.plan.programmer.Lexicon;
import dev.engram.machine.internal.plan.programmer.Phrasing;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.questions.Mentions;
import dev.engram.training.internal.pairs.Example;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What a policy over some triples learns from: the wordings of some pairs, with the programs that exploration found. */
public record Explored(Scope scope, Lexicon lexicon, List<WordingGroup> groups) {
    public static Explored of(List<Tuple> triples, List<Example> pairs) {
        Scope scope = Scope.forTraining(FactTable.of(triples), Set.of());
        Repertoire repertoire = TripleLearner.repertoire(triples);
        return of(scope, repertoire, new WordingGroups(pairs, scope, repertoire));
    }

    static Explored of(Scope scope, Repertoire repertoire, WordingGroups wordings) {
        Phrasing.read(wordings.groups().stream().map(WordingGroup::question).toList());
        return new Explored(scope, new Lexicon(repertoire, wordings.words()), wordings.groups());
    }

    public Mentions read(String question) {
        return new Mentions(question, scope.facts(), UnaryOperator.identity());
    }

    /** For a question whose names are in brackets. */
    public CodeAssist assist(Mentions question) {
        return new CodeAssist(
                scope,
                lexicon.repertoire(),
                question.marked().stream().map(question::written).toList());
    }
}
