package dev.engram.machine.internal.english;

import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.Reading;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Skill;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Prose;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads ordinary English: an encoder of clauses, a ranker of their symbols, a reader for loose wording, and a splitter of compound questions. */
public final class EnglishSkill implements Skill {
    /** The entries of a model file. */
    public static final String ENCODER = "english/encoder.safetensors";

    public static final String RANKER = "english/ranker.safetensors";
    public static final String READER = "english/reader.safetensors";
    public static final String CALIBRATION = "english/calibration.safetensors";
    public static final String SPLITTER = "english/splitter.safetensors";

    private final ClauseEncoder encoder;
    private final Ranker ranker;
    private final Reader reader;
    private final Calibration calibration;
    private final Splitter splitter;

    public EnglishSkill(ModelFile file) throws IOException {
        this.encoder = new ClauseEncoder(file.bytes(ENCODER));
        this.ranker = new Ranker(file.bytes(RANKER));
        this.reader = new Reader(file.bytes(READER));
        this.calibration = new Calibration(file.bytes(CALIBRATION));
        this.splitter = new Splitter(file.bytes(SPLITTER));
    }

    @Override
    public List<Reading> encode(List<Narrative> narratives) {
        return encoder.encode(narratives);
    }

    @Override
    public List<String> answerers() {
        return List.of(Calibration.FACTS, Calibration.READER);
    }

    @Override
    public @Nullable Solution solve(SpaceView space, String question, AskOptions options) {
        String plain = Asked.withoutBrackets(question);
        return new Planning(space, new Inquiry(space, ranker, reader, calibration), options)
                .solve(plain, () -> splitter.split(plain));
    }

    @Override
    public Optional<Prose> prose(SpaceView space) {
        return Optional.of(new Inquiry(space, ranker, reader, calibration));
    }

    @Override
    public void close() {
        encoder.close();
        ranker.close();
        reader.close();
        calibration.close();
        splitter.close();
    }
}
