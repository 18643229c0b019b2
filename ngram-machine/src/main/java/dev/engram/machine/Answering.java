package dev.engram.machine;

import dev.engram.index.Citation;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.Space;
import dev.engram.index.Symbol;
import dev.engram.index.Times;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.WholeSpace;
import dev.engram.machine.internal.model.Abstention;
import dev.engram.machine.internal.model.ScreenedSpace;
import dev.engram.machine.internal.model.Skill;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.program.Budget;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Ground;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Prose;
import dev.engram.machine.internal.program.Run;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.read.Asker;
import dev.engram.machine.internal.read.ProseSteps;
import dev.engram.machine.internal.search.PassageSearch;
import dev.engram.machine.internal.skills.TableSkill;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a question or a program into a reply, with its evidence. */
final class Answering {
    private static final int PASSAGES = 3;

    /** A count can rest on any number of facts, and shows so many. */
    private static final int MOST_EVIDENCE = 1000;

    private final String model;
    private final List<Skill> skills;
    private final Set<Symbol> unsearched = new HashSet<>();
    private final Set<Link> singleValued = new HashSet<>();
    private final boolean knowsTables;
    private final Abstention abstention;

    Answering(String model, List<Skill> skills, Abstention abstention) {
        this.abstention = abstention;
        this.model = model;
        this.skills = skills;
        this.knowsTables = skills.stream().anyMatch(Skill::knowsTables);
        skills.forEach(skill -> unsearched.addAll(skill.unsearched()));
        skills.forEach(skill -> singleValued.addAll(skill.singleValued()));
    }

    Reply ask(SpaceView space, String question, AskOptions options) {
        Model.checkQuestion(question);
        String named = space instanceof WholeSpace whole
                ? Space.userOf(whole.space().name())
                        .map(user -> Asker.named(
                                space,
                                Objects.requireNonNullElse(options.filter().speaker(), user),
                                question,
                                options.upTo()))
                        .orElse(question)
                : question;
        Solution best = Solution.surest(
                answering(options.table() == null ? options.answerer() : forTable(options)),
                skill -> skill.solve(screened(space, skill), named, options));
        Reply reply = best == null ? null : reply(space, question, best, options);
        if (reply != null && !reply.answers().isEmpty()) {
            return reply;
        }
        List<Passage> passages =
                new PassageSearch(space.passages(), question, options.upTo()).passages(PASSAGES, false);
        return new Reply(
                question,
                null,
                false,
                model,
                List.of(),
                reason(best, passages, options),
                passages,
                List.of(),
                List.of(),
                List.of(),
                List.of());
    }

    private static String reason(@Nullable Solution best, List<Passage> passages, AskOptions options) {
        if (best != null && best.bestConfidence() >= options.minConfidence()) {
            return "The model was taught that such a sentence does not answer such a question.";
        }
        if (best != null) {
            return "The best guess has a confidence of " + Math.floor(100 * best.bestConfidence()) / 100 + ", and "
                    + options.minConfidence() + " is needed.";
        }
        if (passages.isEmpty()) {
            return "No sentence" + (options.upTo().equals(Order.END) ? "" : " up to that time")
                    + " has the question's words.";
        }
        return "No program found an answer"
                + (options.minConfidence() > 0
                        ? " with a confidence of " + options.minConfidence() + " or more."
                        : ".");
    }

    Reply run(SpaceView space, String text, AskOptions options) {
        // Given facts skip the encoder, so a symbol that the space has as written is left as it is.
        Program program =
                Program.parse(text).withSymbols(symbol -> space.mentions(symbol) ? symbol : canonical(symbol));

        Run run = new Executor(space, singleValued, options.upTo(), prose(space), Budget.DEFAULT).trace(program);
        List<Value> answers = run.answers();
        for (Skill skill : skills) {
            answers = skill.ranked(program, answers);
        }
        return reply(space, null, new Solution(run, 1, answers), options);
    }

    Profile profile(WholeSpace space, Symbol name, ProfileOptions options) {
        return new Profiling(
                        space,
                        singleValued,
                        prose(space) instanceof ProseSteps steps ? steps : null,
                        space.bound(options.upTo()))
                .of(space.mentions(name) ? name : canonical(name), options.limit(), options.history());
    }

    private Prose prose(SpaceView space) {
        return skills.stream()
                .flatMap(skill -> skill.prose(screened(space, skill)).stream())
                .findFirst()
                .orElse(Prose.NONE);
    }

    private SpaceView screened(SpaceView space, Skill skill) {
        return ScreenedSpace.hiding(unsearched, knowsTables && !skill.knowsTables(), space);
    }

    private static String forTable(AskOptions options) {
        if (options.answerer() != null
                && !List.of(Skill.FACTS, TableSkill.ANSWERER).contains(options.answerer())) {
            throw new InvalidInputException(
                    "A question about a table is for the answerer " + TableSkill.ANSWERER + ".");
        }
        return TableSkill.ANSWERER;
    }

    private List<Skill> answering(@Nullable String answerer) {
        if (answerer == null || answerer.equals(Skill.FACTS)) {
            return skills;
        }
        List<Skill> having = skills.stream()
                .filter(skill -> skill.answerers().contains(answerer))
                .toList();
        if (having.isEmpty()) {
            String names = Stream.concat(
                            skills.stream().flatMap(skill -> skill.answerers().stream()), Stream.of(Skill.FACTS))
                    .distinct()
                    .collect(Collectors.joining(", "));
            throw new InvalidInputException("This model has no answerer \"" + answerer + "\". It has: " + names + ".");
        }
        return having;
    }

    private Symbol canonical(Symbol symbol) {
        Symbol canonical = symbol;
        for (Skill skill : skills) {
            canonical = skill.canonical(canonical);
        }
        return canonical;
    }

    private Reply reply(SpaceView space, @Nullable String question, Solution solution, AskOptions options) {
        List<Value> sure = solution.answers().stream()
                .filter(value -> solution.confidence() * value.confidence() >= options.minConfidence())
                .toList();
        List<Answer> answers = new ArrayList<>();
        Set<Passage> doubts = new LinkedHashSet<>();
        for (Value value : sure.subList(0, Math.min(sure.size(), options.limit()))) {
            List<Ground> grounds = value.grounds();
            List<Passage> newer = grounds.stream()
                    .flatMap(ground -> Stream.ofNullable(ground.finding()))
                    .flatMap(finding -> finding.doubts().stream())
                    .toList();
            Answer answer = new Answer(
                    value.symbol().text(),
                    solution.confidence() * value.confidence(),
                    grounds.stream()
                            .limit(MOST_EVIDENCE)
                            .map(ground -> evidence(space, ground))
                            .toList(),
                    !newer.isEmpty());
            double confidence = answer.confidence() * (question == null ? 1 : abstention.trust(question, answer));
            if (confidence >= options.minConfidence()) {
                doubts.addAll(newer);
                answers.add(new Answer(
                        answer.text(),
                        Math.round(1000 * confidence) / 1000.0,
                        answer.evidence(),
                        answer.possiblyOutdated()));
            }
        }
        Run run = solution.run();
        List<StepValues> steps = new ArrayList<>();
        StringJoiner program = new StringJoiner(" ");
        for (int i = 0; i < run.variables().size(); i++) {
            steps.add(
                    StepValues.of(run.program().steps().get(i), run.variables().get(i)));
            program.add(steps.get(i).step());
        }
        return new Reply(
                question,
                program.toString(),
                run.cut() || sure.size() > options.limit(),
                model,
                answers,
                null,
                List.copyOf(doubts),
                steps,
                solution.names(),
                solution.parts(),
                solution.tokens());
    }

    private static Evidence evidence(SpaceView space, Ground ground) {
        StoredFact fact = ground.fact();
        Finding finding = ground.finding();
        Citation citation =
                fact == null ? Objects.requireNonNull(finding).excerpt().citation() : space.cite(fact);
        List<String> symbols = fact == null
                ? List.of()
                : List.of(
                        fact.tuple().subject().text(),
                        fact.tuple().relation().text(),
                        fact.tuple().object().text());
        Order order = finding == null
                ? Objects.requireNonNull(fact).order()
                : finding.excerpt().order();
        String table = citation.table();
        return new Evidence(
                citation.document(),
                citation.sentence(),
                citation.start(),
                citation.end(),
                symbols,
                fact != null && fact.fact().ends(),
                table == null || fact == null ? null : new Evidence.Cell(table, citation.row(), symbols.get(1)),
                Times.ofMicros(order.time()),
                finding == null ? null : finding.excerpt().source().speaker());
    }
}
