package dev.engram.training.internal.stories.induction;

import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.plan.stories.Move;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.machine.internal.program.Reach;
import java.util.List;

/** A program, and the relations in it whose facts are still to be found. */
record Sketch(Script outline, List<OpenRelation> openRelations) {

    /** A row of stages becomes those that are in use. */
    Script script(Glossary glossary) {
        List<Integer> stages = isStaged() ? glossary.used(openRelations.get(0)) : List.of();
        return stages.isEmpty()
                ? outline
                : outline.with(stages.stream()
                        .map(stage -> new Move(Reach.LATEST, stage, Direction.FORWARD))
                        .toList());
    }

    boolean isStaged() {
        return openRelations.get(0).staged();
    }

    /** With its two names exchanged. */
    Sketch turned() {
        return new Sketch(
                new Script(List.of(outline.other()), outline.moves(), outline.close(), outline.name(), outline.words()),
                openRelations);
    }

    /** The glossary with a first guess for each wording that is open. */
    Glossary guess(Glossary known, ParsedStories parsed) {
        Glossary glossary = known;
        for (OpenRelation openRelation : openRelations) {
            int relation = openRelation.relation() + (openRelation.staged() ? OpenRelation.STAGES / 2 : 0);
            glossary = glossary.with(
                    openRelation,
                    openRelation.open(),
                    wording -> openRelation.signature().guess(parsed, wording, relation));
        }
        return glossary;
    }
}
