package dev.engram.benchmarks.compound;

import dev.engram.index.Tuple;
import dev.engram.machine.internal.graph.GraphLearner;
import dev.engram.machine.internal.graph.Study;
import dev.engram.machine.internal.graph.Syllabus;
import dev.engram.machine.internal.model.Example;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.names.Mentions;
import dev.engram.machine.internal.programmer.CodeAssist;
import dev.engram.machine.internal.programmer.Lexicon;
import dev.engram.machine.internal.programmer.Phrasing;
import dev.engram.machine.internal.programmer.Repertoire;
import dev.engram.machine.internal.programmer.Scope;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What a policy over some triples learns from: the wordings of some pairs, with the programs that exploration found. */
record Explored(Scope scope, Lexicon lexicon, List<Study> studies) {
    static Explored of(List<Tuple> triples, List<Example> pairs) {
        Scope scope = Scope.forTraining(FactTable.of(triples), Set.of());
        Repertoire repertoire = GraphLearner.repertoire(triples);
        Syllabus syllabus = new Syllabus(pairs, scope, repertoire);
        Phrasing.read(syllabus.studies().stream().map(Study::question).toList());
        return new Explored(scope, new Lexicon(repertoire, syllabus.words()), syllabus.studies());
    }

    Mentions read(String question) {
        return new Mentions(question, scope.facts(), UnaryOperator.identity());
    }

    /** For a question whose names are in brackets. */
    CodeAssist assist(Mentions question) {
        return new CodeAssist(
                scope,
                lexicon.repertoire(),
                question.marked().stream().map(question::written).toList());
    }
}
