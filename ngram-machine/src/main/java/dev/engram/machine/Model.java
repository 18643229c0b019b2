package dev.engram.machine;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Symbol;
import dev.engram.index.internal.Internal;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.machine.internal.model.Abstention;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.Encoder;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.Skill;
import dev.engram.machine.internal.networks.Sha256;
import dev.engram.machine.internal.plan.tables.TableEnsemble;
import dev.engram.machine.internal.skills.DomainSkill;
import dev.engram.machine.internal.skills.EnglishSkill;
import dev.engram.machine.internal.skills.StorySkill;
import dev.engram.machine.internal.skills.TableSkill;
import dev.engram.machine.internal.skills.TripleSkill;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A trained encoder and its answerers. Any number of threads may use one at once. It holds native memory: close it when
 * they are done.
 */
public final class Model implements Encoder, AutoCloseable {
    /** The shipped model that a new space gets, unless it is given another. */
    public static final String DEFAULT = "english";

    /** The names of the models that come with Engram. */
    public static final List<String> SHIPPED = List.of("english", "stories");

    /** A longer question is refused with an {@link InvalidInputException}. */
    public static final int MAX_QUESTION_CHARACTERS = 4096;

    private final byte[] bytes;
    private final String hash;
    /** Of the file as it was given, which may be of an earlier format. */
    private final String formerHash;

    private final String encoderHash;
    private final boolean embeds;
    private final Provenance provenance;

    private final List<Skill> skills = new ArrayList<>();
    private final Answering answering;

    private Model(byte[] given, ModelFile entries) throws IOException {
        this.bytes = ModelLineage.current(entries, given);
        this.hash = Sha256.hex(bytes);
        boolean isCurrent = Arrays.equals(bytes, given);
        this.formerHash = isCurrent ? hash : Sha256.hex(given);
        ModelFile file = isCurrent ? entries : ModelFile.read(bytes, hash);
        this.embeds = ModelLineage.embeds(file);
        this.encoderHash = Sha256.hex(file.concatenate(
                StorySkill.SCHEMA, StorySkill.ENCODER, EnglishSkill.ENCODER, DomainSkill.SCHEMA, DomainSkill.ENCODER));
        this.provenance = file.get(ModelFile.PROVENANCE, Provenance.class);

        try {
            addSkills(file);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
        if (skills.isEmpty()) {
            throw new IOException("it has neither an encoder nor an answerer");
        }
        this.answering = new Answering(
                hash,
                skills,
                file.has(Abstention.ENTRY) ? file.get(Abstention.ENTRY, Abstention.class) : Abstention.NONE);
    }

    private void addSkills(ModelFile file) throws IOException {
        if (file.has(StorySkill.SCHEMA)) {
            skills.add(new StorySkill(file));
        }
        if (file.has(TripleSkill.REPERTOIRE)) {
            skills.add(new TripleSkill(file));
        }
        if (file.has(EnglishSkill.ENCODER)) {
            skills.add(new EnglishSkill(file));
        }
        if (file.has(DomainSkill.SCHEMA)) {
            skills.add(new DomainSkill(file));
        }
        if (file.has(TableEnsemble.MEMBERS)) {
            skills.add(new TableSkill(file));
        }
    }

    /**
     * Loads one of the {@link #SHIPPED} models by its name, or else a file. The caller closes it.
     *
     * @throws InvalidInputException if there is no such model
     * @throws EngramException if the file cannot be read, is damaged, or is of a newer format
     */
    public static Model load(String nameOrPath) {
        try (InputStream in = SHIPPED.contains(nameOrPath)
                ? Model.class.getResourceAsStream(nameOrPath + ".model")
                : Files.newInputStream(Path.of(nameOrPath))) {
            if (in == null) {
                throw new IOException("it is missing from this build");
            }
            return read(in.readNBytes(ModelFile.MAX_BYTES + 1), nameOrPath);
        } catch (NoSuchFileException | InvalidPathException e) {
            throw new InvalidInputException("There is no model " + nameOrPath
                    + ": it is neither a file nor one of the shipped models (" + String.join(", ", SHIPPED) + ").");
        } catch (IOException e) {
            String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new EngramException("Cannot read the model " + nameOrPath + ": " + reason, e);
        }
    }

    /**
     * Reads what {@link #bytes()} gave. The caller closes the model, and may reuse the array.
     *
     * @param origin names the model in messages
     * @throws EngramException if the bytes are too many, are damaged, or are of a newer format
     */
    public static Model read(byte[] bytes, String origin) {
        if (bytes.length > ModelFile.MAX_BYTES) {
            throw new InvalidInputException(
                    "The model " + origin + " is larger than " + (ModelFile.MAX_BYTES >> 20) + " MiB.");
        }
        try {
            return new Model(bytes.clone(), ModelFile.read(bytes, origin));
        } catch (EngramException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new EngramException(
                    "The model " + origin + " is damaged or is not a model file (" + cause
                            + "). Copy it again, or train it again.",
                    e);
        }
    }

    /** A copy of its file, which {@link #read} and {@link #load} take. */
    public byte[] bytes() {
        return bytes.clone();
    }

    /** The SHA-256 of its file, in hexadecimal. Spaces and replies name their model by it. A file of an earlier
     * format is brought up to date as it is read, and this is the hash of the result.
     */
    public String hash() {
        return hash;
    }

    /** Whether it is the model of a space that is bound to a hash, by this release or an earlier one. */
    @Internal
    public boolean answersTo(String bound) {
        return bound.equals(hash) || bound.equals(formerHash);
    }

    @Override
    @Internal
    public boolean embeds() {
        return embeds;
    }

    /** What it was taught from, with which settings, and how it scored. */
    @Internal
    public Provenance provenance() {
        return provenance;
    }

    @Override
    @Internal
    public String encoderHash() {
        return encoderHash;
    }

    @Override
    @Internal
    public List<EncodedSentences> encode(List<Narrative> narratives) {
        List<EncodedSentences> readings = new ArrayList<>(skills.get(0).encode(narratives));
        for (Skill skill : skills.subList(1, skills.size())) {
            List<EncodedSentences> more = skill.encode(narratives);
            for (int i = 0; i < readings.size(); i++) {
                readings.set(i, readings.get(i).plus(more.get(i)));
            }
        }
        return readings;
    }

    @Internal
    public static void checkQuestion(String question) {
        if (question.isBlank()) {
            throw new InvalidInputException("The question is empty.");
        }
        if (question.length() > MAX_QUESTION_CHARACTERS) {
            throw new InvalidInputException("A question has at most " + MAX_QUESTION_CHARACTERS + " characters.");
        }
    }

    /** Answers a question, or else offers the nearest sentences. */
    @Internal
    public Reply ask(SpaceView space, String question, AskOptions options) {
        return answering.ask(space, question, options);
    }

    /** Runs a program. A malformed one is an {@link InvalidInputException}. */
    @Internal
    public Reply run(SpaceView space, String program, AskOptions options) {
        return answering.run(space, program, options);
    }

    /** What holds of a name, and on request what did. */
    @Internal
    public Profile profile(WholeSpace space, String name, ProfileOptions options) {
        if (name.isBlank() || name.length() > MAX_QUESTION_CHARACTERS) {
            throw new InvalidInputException("A name has from 1 to " + MAX_QUESTION_CHARACTERS + " characters.");
        }
        return answering.profile(space, Symbol.of(name), options);
    }

    /** Frees its networks' memory. No thread may be using it, and no store that was opened with it may still be open. */
    @Override
    public void close() {
        skills.forEach(Skill::close);
    }
}
