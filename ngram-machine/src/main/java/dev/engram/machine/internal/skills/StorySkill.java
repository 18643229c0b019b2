package dev.engram.machine.internal.skills;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.encode.stories.Meaning;
import dev.engram.machine.internal.encode.stories.Schema;
import dev.engram.machine.internal.encode.stories.StoryEncoder;
import dev.engram.machine.internal.model.EncodedSentences;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Narrative;
import dev.engram.machine.internal.model.Skill;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.plan.names.Linker;
import dev.engram.machine.internal.plan.programmer.Programmer;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.plan.stories.Formula;
import dev.engram.machine.internal.plan.stories.FormulaPicker;
import dev.engram.machine.internal.program.Budget;
import dev.engram.machine.internal.questions.Mentions;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The N-Gram Machine that is learned from stories: the programmer writes its hops, and formulas do more. */
public final class StorySkill implements Skill {
    public static final String SCHEMA = "schema.json";
    public static final String ENCODER = "encoder";
    public static final String MEANINGS = ENCODER + "/meanings.json";
    public static final String NAMES = "names";
    public static final String PROGRAMMER = "programmer";
    public static final String FORMULARY = "formulary";
    public static final String FORMULAS = FORMULARY + "/formulas.json";

    /** If a formula is this sure, the programmer is not asked. */
    private static final double SURE = 0.5;

    private final Schema schema;
    private final Set<Link> singleValued;
    private final StoryEncoder encoder;
    private final @Nullable Linker linker;
    private final @Nullable Programmer programmer;
    private final @Nullable FormulaPicker picker;

    public StorySkill(ModelFile file) throws IOException {
        this.schema = file.get(SCHEMA, Schema.class);
        this.singleValued = schema.singleValued();
        this.encoder = new StoryEncoder(schema, List.of(file.get(MEANINGS, Meaning[].class)), file.part(ENCODER));
        this.linker = file.hasPart(NAMES) ? new Linker(file.part(NAMES), false) : null;
        this.programmer = file.hasPart(PROGRAMMER) ? new Programmer(repertoire(schema), file.part(PROGRAMMER)) : null;
        this.picker = file.has(FORMULAS)
                ? new FormulaPicker(schema, List.of(file.get(FORMULAS, Formula[].class)), file.part(FORMULARY))
                : null;
    }

    public static Repertoire repertoire(Schema schema) {
        return Repertoire.forStories(
                schema.relations().stream().map(Schema.Relation::name).toList());
    }

    @Override
    public List<EncodedSentences> encode(List<Narrative> narratives) {
        return encoder.encode(narratives);
    }

    @Override
    public List<String> answerers() {
        return List.of(Programmer.NAME);
    }

    @Override
    public @Nullable Solution solve(SpaceView space, String question, AskOptions options) {
        Scope scope = new Scope(space, singleValued, options.upTo(), fact -> true, Budget.DEFAULT);
        return solve(question, scope, space::resembling, options.minConfidence());
    }

    /** The same, over any facts. The function gives the symbols that are most like a name. */
    public @Nullable Solution solve(
            String question, Scope scope, Function<Symbol, List<Symbol>> resembling, double minConfidence) {
        Solution formulated = picker == null ? null : picker.solve(question, scope);
        if (linker == null || programmer == null || (formulated != null && formulated.confidence() >= SURE)) {
            return formulated;
        }
        Mentions mentions = new Mentions(question, scope.facts(), schema::canonical);
        Solution written = programmer.solve(linker.link(mentions, resembling), scope, minConfidence);
        return written == null || (formulated != null && formulated.confidence() > written.confidence())
                ? formulated
                : written;
    }

    @Override
    public Set<Link> singleValued() {
        return singleValued;
    }

    @Override
    public Symbol canonical(Symbol symbol) {
        return schema.canonical(symbol);
    }

    @Override
    public void close() {
        encoder.close();
        Optional.ofNullable(linker).ifPresent(Linker::close);
        Optional.ofNullable(programmer).ifPresent(Programmer::close);
        Optional.ofNullable(picker).ifPresent(FormulaPicker::close);
    }
}
