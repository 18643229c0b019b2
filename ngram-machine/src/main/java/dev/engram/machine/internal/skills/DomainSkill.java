package dev.engram.machine.internal.skills;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.encode.domain.DomainEncoder;
import dev.engram.machine.internal.encode.domain.DomainSchema;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Skill;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.plan.domain.DomainProgrammer;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.Value;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A domain that was taught from documents: many facts a sentence, each with its probability, and one hop to answer. */
public final class DomainSkill implements Skill {
    public static final String ANSWERER = "domain";

    /** These two entries of a model file decide the facts. */
    public static final String SCHEMA = "domain/schema.json";

    public static final String ENCODER = "domain/encoder";

    public static final String NAMES = "domain/names";
    public static final String FRAMES = "domain/frames";
    public static final String SETTINGS = "domain/settings.json";

    private final DomainSchema schema;
    private final Set<Symbol> relations;
    private final DomainEncoder encoder;
    private final DomainProgrammer programmer;

    public DomainSkill(ModelFile file) throws IOException {
        this.schema = file.get(SCHEMA, DomainSchema.class);
        this.relations = schema.relations().stream()
                .map(relation -> Symbol.of(relation.name()))
                .collect(Collectors.toUnmodifiableSet());
        SavedNetwork names = file.part(NAMES);
        SavedNetwork frames = file.part(FRAMES);
        this.encoder = new DomainEncoder(schema, file.part(ENCODER));
        this.programmer = new DomainProgrammer(schema, names, frames);
    }

    @Override
    public List<EncodedSentences> encode(List<Narrative> narratives) {
        return encoder.encode(narratives);
    }

    @Override
    public List<String> answerers() {
        return List.of(ANSWERER);
    }

    @Override
    public @Nullable Solution solve(SpaceView space, String question, AskOptions options) {
        return programmer.solve(question, space, options.upTo(), options.minConfidence());
    }

    @Override
    public Set<Link> singleValued() {
        return schema.singleValued();
    }

    @Override
    public Set<Symbol> unsearched() {
        return relations;
    }

    @Override
    public List<Value> ranked(Program program, List<Value> answers) {
        boolean own = program.steps().stream()
                .anyMatch(step -> step instanceof Step.Hop hop
                        && relations.contains(hop.link().relation()));
        return own ? DomainProgrammer.ranked(answers) : answers;
    }

    @Override
    public void close() {
        encoder.close();
        programmer.close();
    }
}
