package dev.engram.machine.internal.program;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs steps over facts, as of one moment. It serves one question on one thread, and has one budget for it. */
public final class Executor {
    /** A step over prose starts from so many values at most. */
    private static final int MOST_ASKED = 8;

    private static final Comparator<Value> LATEST_FIRST =
            Comparator.comparing(Value::reached).reversed();

    private final BudgetMeter meter;
    private final FactSource facts;
    private final Set<Link> singleValued;
    private final Holding holding;

    private final Order now;
    private final Prose prose;
    private final boolean isAgain;

    /**
     * Reads the facts up to {@code now}, inclusive.
     *
     * @param singleValued the links along which a symbol has one value at a time, as a person has one place
     */
    public Executor(FactSource facts, Set<Link> singleValued, Order now) {
        this(facts, singleValued, now, Prose.NONE, Budget.DEFAULT);
    }

    /** The same, for programs that may read prose, or that have another budget. */
    public Executor(FactSource facts, Set<Link> singleValued, Order now, Prose prose, Budget budget) {
        this.meter = new BudgetMeter(budget);
        this.facts = facts;
        this.singleValued = singleValued;
        this.holding = new Holding(facts, singleValued, meter);
        this.now = now;
        this.prose = prose;
        this.isAgain = false;
    }

    /** On the same budget, as of another moment. */
    private Executor(Executor other, Order now) {
        this.meter = other.meter;
        this.facts = other.facts;
        this.singleValued = other.singleValued;
        this.holding = other.holding;
        this.now = now;
        this.prose = other.prose;
        this.isAgain = true;
    }

    /** Runs a program, and keeps what each step gave. */
    public Run trace(Program program) {
        return new Run(program, run(program.steps()));
    }

    private List<List<Value>> run(List<Step> steps) {
        // Steps that run others again can be nested, which multiplies their work.
        if (!meter.allows() && isAgain) {
            return Collections.nCopies(steps.size(), CutList.unknown());
        }
        List<List<Value>> variables = new ArrayList<>(steps.size());
        for (Step step : steps) {
            if (step instanceof Step.Beside beside) {
                variables.add(recall(
                        beside.of(),
                        beside.landmark(),
                        steps,
                        variables,
                        (history, landmarks) -> history.beside(landmarks, beside.before(), now)));
            } else if (step instanceof Step.When when) {
                variables.add(recall(
                        when.of(),
                        when.landmark(),
                        steps,
                        variables,
                        (history, landmarks) -> history.began(landmarks, now)));
            } else if (step instanceof Step.AsOf asOf) {
                Order then = Collections.min(List.of(now, Order.asOf(asOf.time())));
                variables.add(new Executor(this, then)
                        .run(steps.subList(0, asOf.of().step() + 1))
                        .get(asOf.of().step()));
            } else {
                variables.add(run(step, variables));
            }
        }
        return variables;
    }

    private List<Value> recall(
            Operand.Variable of,
            Operand landmark,
            List<Step> steps,
            List<List<Value>> variables,
            BiFunction<ValueHistory, Set<Symbol>, List<Value>> walk) {
        List<Step> followed = steps.subList(0, of.step() + 1);
        Set<Symbol> landmarks = Value.symbols(answers(values(landmark, variables)));
        int cuts = meter.cuts();
        List<Value> found = walk.apply(
                new ValueHistory(
                        moment -> moment.equals(now)
                                ? variables.subList(0, followed.size())
                                : new Executor(this, moment).run(followed),
                        meter),
                landmarks);
        // A list that was cut at some moment may have lacked the landmark then.
        boolean cut = meter.cuts() > cuts || isCut(of, variables) || isCut(landmark, variables);
        return cut ? CutList.unknown() : found;
    }

    /** Whether a variable's values are a table's rows, which are all different and may be very many. */
    public static boolean holdsRows(List<Value> variable) {
        return variable instanceof RowSet;
    }

    private static boolean isCut(Operand operand, List<List<Value>> variables) {
        return values(operand, variables) instanceof CutList;
    }

    private static List<Value> values(Operand operand, List<List<Value>> variables) {
        return operand instanceof Operand.Variable variable
                ? variables.get(variable.step())
                : List.of(Value.of(((Operand.Literal) operand).symbol()));
    }

    /**
     * One step's values. {@code before}, {@code after}, {@code when} and {@code as-of} need their whole program, and so cannot run here.
     *
     * @param variables those of the steps before it
     */
    public List<Value> run(Step step, List<List<Value>> variables) {
        List<List<Value>> inputs = step.operands().stream()
                .map(operand -> values(operand, variables))
                .toList();
        boolean fromCut = inputs.stream().anyMatch(CutList.class::isInstance);
        if (fromCut && (TableSteps.isOnlyForRows(step) || inputs.stream().anyMatch(RowSet.class::isInstance))) {
            return CutList.unknown();
        }
        List<Value> ofTable = new TableSteps(facts, now, variables).run(step);
        if (ofTable != null) {
            return ofTable;
        }
        if (step instanceof Step.Count) {
            return count(inputs.get(0));
        }
        int cuts = meter.cuts();
        List<Value> found = evaluate(step, operand -> values(operand, variables));
        return fromCut || meter.cuts() > cuts ? certain(step, inputs, found) : found;
    }

    /** What stands of a step's values when it read a cut list, or was cut itself. */
    private List<Value> certain(Step step, List<List<Value>> inputs, List<Value> found) {
        if (step instanceof Step.Is || step instanceof Step.Reaches) {
            return found.get(0).symbol().equals(Truth.YES.symbol())
                    ? found
                    : CutList.of(List.of(Truth.UNKNOWN.because(List.of())));
        }
        if (step instanceof Step.Hop hop && hop.reach() == Reach.ALL && !(inputs.get(0) instanceof CutList)) {
            return new CutList(
                    found,
                    () -> new HopCount(new Holding(facts, singleValued, meter.timeOnly()), now)
                            .of(inputs.get(0), hop.link()));
        }
        boolean excludes = step instanceof Step.Except
                || (step instanceof Step.Filter filter && filter.condition() == Condition.IS_NOT);
        boolean restsOnAbsence = (excludes && inputs.get(1) instanceof CutList)
                || (step instanceof Step.Say && answers(inputs.get(0)).isEmpty())
                || step instanceof Step.Compare
                || step instanceof Step.Extreme
                || step instanceof Step.Route
                || step instanceof Step.Preceding;
        return restsOnAbsence ? CutList.unknown() : CutList.of(found);
    }

    private static List<Value> count(List<Value> values) {
        List<Value> counted = answers(values);
        OptionalLong whole = values instanceof CutList cut ? cut.wholeCount() : OptionalLong.of(counted.size());
        if (whole.isPresent()) {
            return List.of(Value.derived(Symbol.of(Long.toString(whole.getAsLong())), counted));
        }
        return CutList.of(List.of(
                counted.isEmpty()
                        ? Truth.UNKNOWN.because(List.of())
                        : Value.derived(Symbol.of("at least " + counted.size()), counted)));
    }

    private List<Value> evaluate(Step step, Function<Operand, List<Value>> values) {
        if (step instanceof Step.Hop hop) {
            return hop(values.apply(hop.from()), hop.reach(), hop.link());
        } else if (step instanceof Step.Filter filter) {
            return new Selection(holding, now)
                    .filter(
                            values.apply(filter.from()),
                            filter.link(),
                            filter.condition(),
                            values.apply(filter.others()));
        } else if (step instanceof Step.Extreme extreme) {
            return new Selection(holding, now).extreme(values.apply(extreme.from()), extreme.link(), extreme.largest());
        } else if (step instanceof Step.Intersect both) {
            return Selection.intersect(values.apply(both.from()), values.apply(both.others()));
        } else if (step instanceof Step.Except except) {
            return Selection.except(values.apply(except.from()), values.apply(except.removed()));
        } else if (step instanceof Step.Is is) {
            return List.of(Truth.compare(values.apply(is.from()), Value.symbols(answers(values.apply(is.others())))));
        } else if (step instanceof Step.Reaches reaches) {
            return List.of(new Paths(holding, now)
                    .reaches(
                            answers(values.apply(reaches.from())),
                            reaches.link(),
                            answers(values.apply(reaches.others()))));
        } else if (step instanceof Step.Route route) {
            return new Paths(holding, now)
                    .route(answers(values.apply(route.from())), answers(values.apply(route.to())), route.relations());
        } else if (step instanceof Step.Preceding preceding) {
            return preceding(values.apply(preceding.from()), values.apply(preceding.landmark()), preceding.stages());
        } else if (step instanceof Step.Say say) {
            return say(values.apply(say.from()), say.words());
        } else if (step instanceof Step.Compare compare) {
            return compare.comparison()
                    .apply(compare.operands().stream()
                            .map(operand -> answers(values.apply(operand)))
                            .toList());
        } else if (step instanceof Step.Follow follow) {
            return each(
                    values.apply(follow.from()),
                    subject -> noted(prose.follow(subject.symbol(), follow.link(), now)).stream()
                            .filter(value -> value.fact() == null || !Objects.equals(value.fact(), subject.fact())));
        } else if (step instanceof Step.Bridge bridge) {
            return ask(bridge.question(), values, (question, about) -> prose.bridge(question, now));
        } else if (step instanceof Step.Check check) {
            return ask(check.question(), values, (question, about) -> prose.check(question, now));
        } else if (step instanceof Step.Match match) {
            return ask(match.question(), values, (question, about) -> prose.match(question, now));
        } else if (step instanceof Step.Collect collect) {
            return ask(collect.question(), values, (question, about) -> prose.collect(question, now));
        }
        Step.Read read = (Step.Read) step;
        List<Value> from = values.apply(read.from());
        return ask(read.question(), values, (question, about) -> prose.read(foundFor(about, from), question, now));
    }

    /** One hop from each value. */
    public List<Value> hop(List<Value> values, Reach reach, Link link) {
        List<Value> reached = new ArrayList<>();
        for (Value value : withoutRepeats(values, reach, link)) {
            for (StoredFact fact : cross(value, reach, link)) {
                reached.add(value.along(link, fact));
            }
        }
        return reached;
    }

    /** The values that are neither past nor leads, each symbol once, except in a route. What was found keeps its rank; else
     * the latest is first. */
    public static List<Value> answers(List<Value> values) {
        if (values.size() == 1) {
            return values.get(0).isPast() || values.get(0).isLead() ? List.of() : values;
        }
        Set<Symbol> seen = new HashSet<>();
        List<Value> answers = new ArrayList<>(values);
        answers.sort(LATEST_FIRST);
        answers.removeIf(value -> value.isPast() || value.isLead() || !(value.isLeg() || seen.add(value.symbol())));
        return answers;
    }

    /** How many facts it has read. */
    public int spent() {
        return meter.spent();
    }

    private List<Value> preceding(List<Value> from, List<Value> landmarks, List<Symbol> stages) {
        List<Value> found = new ArrayList<>();
        for (Value value : from) {
            List<Value> passed = new ArrayList<>();
            stages.forEach(stage ->
                    passed.addAll(answers(hop(List.of(value), Reach.LATEST, new Link(stage, Direction.FORWARD)))));
            found.addAll(ValueHistory.preceding(passed, Value.symbols(landmarks)));
        }
        return found;
    }

    private static List<Value> say(List<Value> values, Map<Symbol, Symbol> words) {
        List<Value> answers = answers(values);
        Symbol forNothing = words.get(Step.Say.NOTHING);
        return answers.isEmpty() && forNothing != null
                ? List.of(Value.derived(forNothing, values))
                : answers.stream()
                        .map(value -> value.as(words.getOrDefault(value.symbol(), value.symbol())))
                        .toList();
    }

    private List<Value> ask(
            StepQuestion question,
            Function<Operand, List<Value>> values,
            BiFunction<String, @Nullable Value, List<Value>> answering) {
        Operand blank = question.blank();
        if (blank == null) {
            return meter.allows() ? noted(answering.apply(question.before(), null)) : List.of();
        }
        // As a hop does not, a question does not walk back along the sentence that gave its subject.
        return each(
                values.apply(blank),
                subject -> noted(answering.apply(question.about(subject.symbol()), subject)).stream()
                        .filter(value -> !value.sharesSentenceWith(subject)));
    }

    /** What a step over prose finds for each of some answers, resting on that answer. */
    private List<Value> each(List<Value> values, Function<Value, Stream<Value>> finding) {
        List<Value> subjects = answers(values);
        if (subjects.size() > MOST_ASKED) {
            meter.cut();
        }
        List<Value> found = new ArrayList<>();
        for (Value subject : subjects.subList(0, Math.min(MOST_ASKED, subjects.size()))) {
            if (meter.allows()) {
                finding.apply(subject).forEach(value -> found.add(value.restingOn(subject)));
            }
        }
        return found;
    }

    private List<Value> noted(List<Value> ofProse) {
        if (ofProse instanceof CutList) {
            meter.cut();
        }
        return ofProse;
    }

    /** Leaves out what a question's blank gave for another of its values. */
    private static List<Value> foundFor(@Nullable Value subject, List<Value> values) {
        return values.stream()
                .filter(value -> subject == null
                        || value.finding() == null
                        || value.basis() == null
                        || value.basis().symbol().equals(subject.symbol()))
                .toList();
    }

    private List<StoredFact> cross(Value value, Reach reach, Link link) {
        if (value.isLead()) {
            return List.of();
        }
        Order moment = value.moment(now);
        Symbol wayBack = value.wayBack(link);
        return switch (reach) {
            case ALL -> holding.all(value.symbol(), link, moment, wayBack);
            case RECENT -> holding.recent(value.symbol(), link, moment, wayBack);
            case LATEST -> {
                StoredFact latest = holding.latest(value.symbol(), link, moment, wayBack);
                yield latest == null ? List.of() : List.of(latest);
            }
        };
    }

    /**
     * Values that would make the very same hop are one. Two values of a symbol that bar different ways back reach all
     * of its tuples between them, so a third adds nothing.
     */
    private List<Value> withoutRepeats(List<Value> values, Reach reach, Link link) {
        if (values.size() < 2) {
            return values;
        }
        record Start(Symbol symbol, Order moment) {}
        Map<Start, Set<Optional<Symbol>>> barred = new HashMap<>();
        List<Value> distinct = new ArrayList<>();
        for (Value value : values) {
            Set<Optional<Symbol>> ways =
                    barred.computeIfAbsent(new Start(value.symbol(), value.moment(now)), start -> new HashSet<>(2));
            if ((reach != Reach.ALL || ways.size() < 2) && ways.add(Optional.ofNullable(value.wayBack(link)))) {
                distinct.add(value);
            }
        }
        return distinct;
    }
}
