package dev.engram.machine.internal.english;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Inquest;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Answers what came before or after: from a sentence that says so, or else from the history of the question's core. */
final class Recalling {
    private static final int HITS = 12;

    private final SpaceView space;
    private final Inquiry inquiry;
    private final Planning planning;
    private final String question;
    private final Frame frame;
    private final Order now;

    Recalling(SpaceView space, Inquiry inquiry, String question, Frame frame, AskOptions options) {
        this.space = space;
        this.inquiry = inquiry;
        this.planning = new Planning(space, inquiry, options);
        this.question = question;
        this.frame = frame;
        this.now = options.upTo();
    }

    @Nullable
    Solution solve(Supplier<Split> splitting) {
        Solution stated = planning.solve(question, splitting);
        // An article tells of before and after in its own words, and its order is not that of events.
        boolean inArticle = planning.isInLongProse(question);
        if (stated != null && stated.bestConfidence() >= Planning.STATED && (inArticle || saysSo(stated))) {
            return stated;
        }
        List<Step> core = core();
        List<Excerpt> naming = namingTheLandmark();
        Solution recalled = frame.landmark() != null && naming.isEmpty() ? null : recalled(core);
        if (stated == null || !(inArticle || saysSo(stated) || isOnItsSide(stated, core, naming))) {
            return recalled;
        }
        return recalled != null && recalled.bestConfidence() >= Math.min(Planning.STATED, stated.bestConfidence())
                ? recalled
                : stated;
    }

    private List<Step> core() {
        Inquest core = Inquest.of(frame.core());
        return planning.mayRead()
                ? List.of(new Step.Match(core), new Step.Read(new Operand.Variable(0), core))
                : List.of(new Step.Match(core));
    }

    private @Nullable Solution recalled(List<Step> core) {
        Operand.Variable answers = new Operand.Variable(core.size() - 1);
        String landmark = frame.landmark();
        List<Step> steps = new ArrayList<>(core);
        steps.add(new Step.Beside(
                frame.aim() == Aim.BEFORE,
                answers,
                landmark == null ? answers : new Operand.Literal(Symbol.of(landmark))));
        return planning.run(steps, List.of());
    }

    /** Whether its sentence has the very words that the core lacks, as "Before Atlas, Orchid owned billing" has. */
    private boolean saysSo(Solution stated) {
        Set<String> beyond = new HashSet<>(Terms.of(question));
        beyond.removeAll(Terms.of(frame.core()));
        Finding finding = stated.answers().get(0).finding();
        return finding != null && finding.excerpt().terms().containsAll(beyond);
    }

    /** The reader sees one sentence, and so may give any answer that the core ever had. */
    private boolean isOnItsSide(Solution stated, List<Step> core, List<Excerpt> naming) {
        Value answer = stated.answers().get(0);
        Finding finding = answer.finding();
        String landmark = frame.landmark();
        if (landmark == null) {
            Solution current = planning.run(core, List.of());
            return current == null || !Proposal.overlap(current.answers().get(0).symbol(), answer.symbol());
        }
        if (finding == null
                || naming.isEmpty()
                || Proposal.overlap(Symbol.of(landmark), answer.symbol())
                || finding.excerpt()
                        .sentence()
                        .contains(landmark + " " + answer.symbol().text())) {
            return false;
        }
        Excerpt first = naming.get(0);
        if (frame.aim() == Aim.AFTER) {
            return Excerpt.OLDEST_FIRST.compare(finding.excerpt(), first) >= 0;
        }
        // What came before an answer is told no later than that answer. What comes before "deploying" can be told
        // anywhere.
        boolean isAnswer = planning.mayRead() && inquiry.gives(first, frame.core(), Symbol.of(landmark), now);
        return Excerpt.OLDEST_FIRST.compare(finding.excerpt(), isAnswer ? first : naming.get(naming.size() - 1)) <= 0;
    }

    /** Of the best matches, those that have most of the landmark's words. The oldest is first. */
    private List<Excerpt> namingTheLandmark() {
        String landmark = frame.landmark();
        if (landmark == null) {
            return List.of();
        }
        List<String> terms = Word.keys(Word.split(landmark)).stream()
                .dropWhile(Terms::isFunctionWord)
                .flatMap(word -> Terms.of(word).stream())
                .toList();
        List<Excerpt> found = space.find(question, HITS, Order.START, now).excerpts();
        ToLongFunction<Excerpt> held =
                excerpt -> terms.stream().filter(excerpt.terms()::contains).count();
        long most = Math.max(1, found.stream().mapToLong(held).max().orElse(0));
        return found.stream()
                .filter(excerpt -> held.applyAsLong(excerpt) == most)
                .sorted(Excerpt.OLDEST_FIRST)
                .toList();
    }
}
