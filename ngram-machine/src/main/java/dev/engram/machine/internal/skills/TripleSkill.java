package dev.engram.machine.internal.skills;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Skill;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.plan.decomposer.ChainClasses;
import dev.engram.machine.internal.plan.decomposer.Decomposer;
import dev.engram.machine.internal.plan.names.Linker;
import dev.engram.machine.internal.plan.names.Linking;
import dev.engram.machine.internal.plan.programmer.Answerer;
import dev.engram.machine.internal.plan.programmer.Programmer;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.program.Budget;
import dev.engram.machine.internal.questions.Mentions;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Answers over given triples, with a programmer, a decomposer or both. It has no encoder: text gives it no facts. */
public final class TripleSkill implements Skill {
    /** The entries of a model file all start so. */
    public static final String PREFIX = "graph/";

    public static final String REPERTOIRE = PREFIX + "repertoire.json";
    public static final String NAMES = PREFIX + "names";
    public static final String PROGRAMMER = PREFIX + "programmer";
    public static final String CHAINS = PREFIX + "chains.json";
    public static final String DECOMPOSER = PREFIX + "decomposer";

    private final Repertoire repertoire;
    private final Linker linker;
    private final Map<String, Answerer> answerers = new LinkedHashMap<>();

    public TripleSkill(ModelFile file) throws IOException {
        this.repertoire = file.get(REPERTOIRE, Repertoire.class);
        this.linker = new Linker(file.part(NAMES), true);
        if (file.hasPart(PROGRAMMER)) {
            answerers.put(Programmer.NAME, new Programmer(repertoire, file.part(PROGRAMMER)));
        }
        if (file.hasPart(DECOMPOSER)) {
            answerers.put(Decomposer.NAME, new Decomposer(file.get(CHAINS, ChainClasses.class), file.part(DECOMPOSER)));
        }
    }

    @Override
    public List<String> answerers() {
        return List.copyOf(answerers.keySet());
    }

    @Override
    public @Nullable Solution solve(SpaceView space, String question, AskOptions options) {
        if (!space.hasGivenFacts()) {
            return null;
        }
        // A sentence's relations are any of its verbs, and its symbols too loose to join on.
        Predicate<StoredFact> usable =
                fact -> !repertoire.takesAnyRelation() || space.cite(fact).ofGivenFact();
        Scope scope = new Scope(space, Set.of(), options.upTo(), usable, Budget.DEFAULT);
        return solve(question, scope, space::resembling, options);
    }

    public @Nullable Solution solve(
            String question, Scope scope, Function<Symbol, List<Symbol>> resembling, AskOptions options) {
        List<Linking> linkings =
                linker.link(new Mentions(question, scope.facts(), UnaryOperator.identity()), resembling);
        Answerer named = answerers.get(String.valueOf(options.answerer()));
        return Solution.surest(
                named == null ? List.copyOf(answerers.values()) : List.of(named),
                answerer -> answerer.solve(linkings, scope, options.minConfidence()));
    }

    @Override
    public void close() {
        linker.close();
        answerers.values().forEach(Answerer::close);
    }
}
