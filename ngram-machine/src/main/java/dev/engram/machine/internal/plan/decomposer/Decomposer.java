package dev.engram.machine.internal.plan.decomposer;

import dev.engram.index.internal.facts.Link;
import dev.engram.machine.QuestionPart;
import dev.engram.machine.internal.layers.Memo;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.names.Linking;
import dev.engram.machine.internal.plan.programmer.Answerer;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Run;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers a question about one name by a chain of hops, one for each part that it splits the question into. */
public final class Decomposer implements Answerer {
    public static final String NAME = "decomposer";

    private final ChainClasses chains;
    private final Splitting splitting;
    private final Memo<Wording, Splitting.Split> splits = new Memo<>(4096);

    public Decomposer(ChainClasses chains, SavedNetwork part) {
        this.chains = chains;
        this.splitting = new Splitting(part, ChainClasses.PARTS, chains.classes());
    }

    @Override
    public @Nullable Solution solve(Linking linking, Scope scope, double minConfidence) {
        if (linking.names().size() != 1) {
            return null;
        }
        Splitting.Split split = splits.get(linking.wording(), wording -> splitting.split(wording.words()));
        List<Link> chain = chains.chain(split.classes());
        double confidence = linking.probability() * split.probability();
        if (chain.isEmpty() || confidence < minConfidence) {
            return null;
        }
        Operand name = new Operand.Literal(linking.symbols().get(0));
        List<Step> steps = new ArrayList<>();
        List<QuestionPart> parts = new ArrayList<>();
        for (int i = 0; i < chain.size(); i++) {
            steps.add(new Step.Hop(Reach.ALL, i == 0 ? name : new Operand.Variable(i - 1), chain.get(i)));
            parts.add(new QuestionPart(
                    String.join(" ", split.parts().get(i)), steps.get(i).toString()));
        }
        if (chains.omitting().contains(split.classes())) {
            steps.add(new Step.Except(new Operand.Variable(steps.size() - 1), name));
        }
        Run run = scope.newExecutor().trace(new Program(steps));
        List<Value> answers = run.answers();
        return answers.isEmpty() ? null : new Solution(run, confidence, answers, linking.names(), parts);
    }

    @Override
    public void close() {
        splitting.close();
    }
}
