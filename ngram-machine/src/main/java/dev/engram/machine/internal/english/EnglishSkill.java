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
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads ordinary English: an encoder of clauses, a ranker of their symbols, a reader for loose wording, a checker for yes or no, and a framer and a splitter of questions. */
public final class EnglishSkill implements Skill {
    /** The entries of a model file. */
    public static final String ENCODER = "english/encoder.safetensors";

    public static final String RANKER = "english/ranker.safetensors";
    public static final String READER = "english/reader.safetensors";
    public static final String CALIBRATION = "english/calibration.safetensors";
    public static final String SPLITTER = "english/splitter.safetensors";
    public static final String CHECKER = "english/checker.safetensors";
    public static final String FRAMER = "english/framer.safetensors";

    private final ClauseEncoder encoder;
    private final Ranker ranker;
    private final Reader reader;
    private final Calibration calibration;
    private final Splitter splitter;
    /** A file may lack these two, as it does until they are taught. */
    private final @Nullable Checker checker;

    private final @Nullable Framer framer;

    public EnglishSkill(ModelFile file) throws IOException {
        this.encoder = new ClauseEncoder(file.bytes(ENCODER));
        this.ranker = new Ranker(file.bytes(RANKER));
        this.reader = new Reader(file.bytes(READER));
        this.calibration = new Calibration(file.bytes(CALIBRATION));
        this.splitter = new Splitter(file.bytes(SPLITTER));
        this.checker = file.has(CHECKER) ? new Checker(file.bytes(READER), file.bytes(CHECKER)) : null;
        this.framer = file.has(FRAMER) ? new Framer(file.bytes(FRAMER)) : null;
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
        Frame frame = framer == null ? Frame.plain(plain) : framer.frame(plain);
        Supplier<Split> splitting = () -> splitter.split(plain);
        return switch (frame.aim()) {
            case WHAT -> new Planning(space, inquiry(space), options).solve(plain, splitting);
            case WHETHER -> checker == null ? null : new Planning(space, inquiry(space), options).check(plain);
            case BEFORE, AFTER -> new Recalling(space, inquiry(space), plain, frame, options).solve(splitting);
        };
    }

    @Override
    public Optional<Prose> prose(SpaceView space) {
        return Optional.of(inquiry(space));
    }

    @Override
    public void close() {
        encoder.close();
        ranker.close();
        reader.close();
        calibration.close();
        splitter.close();
        if (checker != null) {
            checker.close();
        }
        if (framer != null) {
            framer.close();
        }
    }

    private Inquiry inquiry(SpaceView space) {
        return new Inquiry(space, ranker, reader, calibration, checker);
    }
}
