package dev.engram.machine.internal.induction;

import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.story.Move;
import dev.engram.machine.internal.story.Script;
import java.util.List;

/** A program, and the relations in it whose facts are still to be found. */
record Sketch(Script outline, List<Mould> moulds) {

    /** A row of stages becomes those that are in use. */
    Script script(Glossary glossary) {
        List<Integer> stages = isStaged() ? glossary.used(moulds.get(0)) : List.of();
        return stages.isEmpty()
                ? outline
                : outline.with(stages.stream()
                        .map(stage -> new Move(Reach.LATEST, stage, Direction.FORWARD))
                        .toList());
    }

    boolean isStaged() {
        return moulds.get(0).staged();
    }

    /** With its two names exchanged. */
    Sketch turned() {
        return new Sketch(
                new Script(List.of(outline.other()), outline.moves(), outline.close(), outline.name(), outline.words()),
                moulds);
    }

    /** The glossary with a first guess for each wording that is open. */
    Glossary guess(Glossary known, Primer primer) {
        Glossary glossary = known;
        for (Mould mould : moulds) {
            int relation = mould.relation() + (mould.staged() ? Mould.STAGES / 2 : 0);
            glossary = glossary.with(
                    mould, mould.open(), wording -> mould.signature().guess(primer, wording, relation));
        }
        return glossary;
    }
}
