package dev.engram.machine.internal.plan.prose;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.StepQuestion;
import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.questions.Frame;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers what came before or after: from a sentence that says so, or else from the history of the question's core. */
public record HistoryPlanner(ProsePrograms programs, Decomposition question, Frame frame) {
    public @Nullable Solution solve() {
        Solution stated = new ProsePlanner(programs, question).solve();
        if (stated != null && ProsePrograms.isSure(stated) && saysSo(stated)) {
            return stated;
        }
        // The reader sees one passage, and so may give any answer that the core ever had. A history knows better.
        String landmark = frame.landmark();
        if (landmark != null && !programs.wasAnswer(landmark, frame.core())) {
            return stated;
        }
        List<Step> steps = new ArrayList<>();
        Operand.Variable answers = programs.ask(StepQuestion.of(frame.core()), steps);
        steps.add(new Step.Beside(
                frame.aim() == Aim.BEFORE,
                answers,
                landmark == null ? answers : new Operand.Literal(Symbol.of(landmark))));
        Solution recalled = programs.run(steps, List.of());
        return recalled != null || landmark != null || stated == null ? recalled : isCurrent(stated) ? null : stated;
    }

    private boolean isCurrent(Solution stated) {
        return ProsePrograms.isSure(stated)
                && programs.wasAnswer(stated.answers().get(0).symbol().text(), frame.core());
    }

    /** Whether its sentence has the very words that the core lacks, as "Before Atlas, Orchid owned billing" has. */
    private boolean saysSo(Solution stated) {
        Set<String> beyond = new HashSet<>(Terms.of(question.text()));
        beyond.removeAll(Terms.of(frame.core()));
        Finding finding = stated.answers().get(0).finding();
        return finding != null && Terms.of(finding.excerpt().sentence()).containsAll(beyond);
    }
}
