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
import dev.engram.machine.internal.read.Inquiry;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads ordinary English: an encoder of clauses, a framer and a splitter of questions, and the steps that read prose. */
public final class EnglishSkill implements Skill {
    /** The entries of a model file. */
    public static final String ENCODER = "english/encoder.safetensors";

    public static final String SPLITTER = "english/splitter.safetensors";
    public static final String FRAMER = "english/framer.safetensors";

    private static final String READER = "reader";

    private final ClauseEncoder encoder;
    private final Splitter splitter;

    /** A file lacks it until it is taught. */
    private final @Nullable Framer framer;

    public EnglishSkill(ModelFile file) throws IOException {
        this.encoder = new ClauseEncoder(file.bytes(ENCODER));
        this.splitter = new Splitter(file.bytes(SPLITTER));
        this.framer = file.has(FRAMER) ? new Framer(file.bytes(FRAMER)) : null;
    }

    @Override
    public List<Reading> encode(List<Narrative> narratives) {
        return encoder.encode(narratives);
    }

    @Override
    public List<String> answerers() {
        return List.of(FACTS, READER);
    }

    @Override
    public @Nullable Solution solve(SpaceView space, String question, AskOptions options) {
        String plain = question.replace("[", "").replace("]", "");
        Frame frame = framer == null ? Frame.plain(plain) : framer.frame(plain);
        Planning planning = new Planning(space, options);
        return switch (frame.aim()) {
            case WHAT -> planning.solve(plain, splitter.split(plain));
            case WHETHER -> planning.check(plain);
            case BEFORE, AFTER -> new Recalling(planning, plain, frame).solve(splitter.split(plain));
        };
    }

    @Override
    public Optional<Prose> prose(SpaceView space) {
        return Optional.of(new Inquiry(space));
    }

    @Override
    public void close() {
        encoder.close();
        splitter.close();
        if (framer != null) {
            framer.close();
        }
    }
}
