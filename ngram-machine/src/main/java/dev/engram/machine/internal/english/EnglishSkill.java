package dev.engram.machine.internal.english;

import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.clauses.ClauseEncoder;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.Reading;
import dev.engram.machine.internal.model.Skill;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Prose;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.read.Inquiry;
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
    public List<Reading> encode(List<Narrative> narratives) {
        return encoder.encode(narratives);
    }

    @Override
    public List<String> answerers() {
        return List.of(FACTS, READER, WHOLE);
    }

    @Override
    public @Nullable Solution solve(SpaceView space, String question, AskOptions options) {
        String plain = question.replace("[", "").replace("]", "");
        Programs programs = new Programs(space, options);
        if (WHOLE.equals(options.answerer())) {
            return programs.simple(plain);
        }
        Decomposition parts = Decomposition.of(plain);
        Planning planning = new Planning(programs, parts);
        return switch (parts.aim()) {
            case WHAT -> planning.solve();
            case WHETHER -> planning.check();
            case BEFORE, AFTER -> new Recalling(programs, parts, parts.frame()).solve();
            default -> {
                Solution compared = new Comparing(programs, parts).solve();
                // One sentence may say it outright.
                yield Programs.isSure(compared)
                        ? compared
                        : parts.aim().isYesOrNo()
                                ? Programs.surest(compared, planning.check())
                                : planning.choose(compared);
            }
        };
    }

    @Override
    public Optional<Prose> prose(SpaceView space) {
        return Optional.of(new Inquiry(space));
    }

    @Override
    public void close() {
        encoder.close();
    }
}
