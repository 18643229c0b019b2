package dev.engram.machine.internal.skills;

import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.encode.prose.ClauseEncoder;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.Skill;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.plan.prose.ComparisonPlanner;
import dev.engram.machine.internal.plan.prose.HistoryPlanner;
import dev.engram.machine.internal.plan.prose.ProsePlanner;
import dev.engram.machine.internal.plan.prose.ProsePrograms;
import dev.engram.machine.internal.program.Prose;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.read.ProseSteps;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads ordinary English: an encoder of clauses, a decomposer of questions, and the steps that read prose. */
public final class EnglishSkill implements Skill {
    /** How the names of its entries in a model file start. */
    public static final String ENTRIES = "english/";

    public static final String ENCODER = ENTRIES + "encoder.safetensors";

    private static final String READER = "reader";
    /** Searches and reads for the question as it stands. */
    private static final String WHOLE = "whole";

    private final ClauseEncoder encoder;

    public EnglishSkill(ModelFile file) throws IOException {
        this.encoder = new ClauseEncoder(file.bytes(ENCODER));
    }

    @Override
    public List<EncodedSentences> encode(List<Narrative> narratives) {
        return encoder.encode(narratives);
    }

    @Override
    public List<String> answerers() {
        return List.of(FACTS, READER, WHOLE);
    }

    @Override
    public @Nullable Solution solve(SpaceView space, String question, AskOptions options) {
        String plain = question.replace("[", "").replace("]", "");
        ProsePrograms programs = new ProsePrograms(space, options);
        if (WHOLE.equals(options.answerer())) {
            return programs.simple(plain);
        }
        Decomposition parts = Decomposition.of(plain);
        ProsePlanner planner = new ProsePlanner(programs, parts);
        return switch (parts.aim()) {
            case WHAT -> planner.solve();
            case WHETHER -> planner.check();
            case BEFORE, AFTER -> new HistoryPlanner(programs, parts, parts.frame()).solve();
            default -> {
                Solution compared = new ComparisonPlanner(programs, parts).solve();
                // One sentence may say it outright.
                yield ProsePrograms.isSure(compared)
                        ? compared
                        : parts.aim().isYesOrNo()
                                ? ProsePrograms.surest(compared, planner.check())
                                : planner.choose(compared);
            }
        };
    }

    @Override
    public Optional<Prose> prose(SpaceView space) {
        return Optional.of(new ProseSteps(space));
    }

    @Override
    public void close() {
        encoder.close();
    }
}
