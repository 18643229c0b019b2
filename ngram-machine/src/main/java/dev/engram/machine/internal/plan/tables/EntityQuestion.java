package dev.engram.machine.internal.plan.tables;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.EntityOutline;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.internal.cells.Column;
import dev.engram.machine.internal.cells.Numbers;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.plan.tables.EntityWords.Landmark;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Run;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.Truth;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.read.Verifier;
import dev.engram.machine.internal.time.Tense;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A question that names one entity. The programmer for tables says which field it asks for, from the entity's {@linkplain EntityOutline
 * outline}. The program then reads the entity's own row: now, at a time, or back through its records.
 */
public final class EntityQuestion {
    /** Of a program whose field is settled by a value that the question spells out. */
    public static final double SPELLED_OUT = 0.9;

    private static final Pattern EARLIER = Pattern.compile(
            "(?i)\\b(?:(?:just |right )?before(?: that| this| now)?|prior(?: to)?|previous(?:ly)?|former(?:ly)?|earlier|used to)\\b");
    private static final Pattern LATER = Pattern.compile("(?i)\\b(?:(?:just |right )?after|following)\\b");

    /** What no program here can take into account. */
    private static final Pattern BEYOND = Pattern.compile(
            "(?i)\\b(?:not|never|ever|\\w+n['’]t|original(?:ly)?|initial(?:ly)?|first|or|why|times|how long)\\b");

    /** The steps up to a field's value. */
    private record Lookup(List<Step> steps, String field, double confidence) {}

    private final SpaceView space;
    private final Order now;
    private final TableEnsemble ensemble;
    private final EntityOutline entity;
    private final String name;
    private final DatedQuestion dated;
    private final String text;
    private final EntityWords words;

    private EntityQuestion(
            SpaceView space,
            Order now,
            TableEnsemble ensemble,
            EntityOutline entity,
            String name,
            DatedQuestion dated) {
        this.space = space;
        this.now = now;
        this.ensemble = ensemble;
        this.entity = entity;
        this.name = name;
        this.dated = dated;
        this.text = dated.timeless();
        this.words = new EntityWords(text, name, entity);
    }

    /** Empty unless the question names exactly one entity: by its key, or by a value that no other has, such as a person's name. */
    public static Optional<EntityQuestion> of(String question, SpaceView space, Order now, TableEnsemble ensemble) {
        DatedQuestion dated = DatedQuestion.of(question, now);
        return EntityNames.subject(dated.timeless(), space, now)
                .map(subject -> new EntityQuestion(space, now, ensemble, subject.entity(), subject.written(), dated));
    }

    /** Whether only the entity's own row can answer it, so that having no {@linkplain #solve solution} is final. */
    public boolean isAboutItAlone() {
        return Decomposition.asksWhen(text)
                || Decomposition.of(text).aim() == Aim.WHETHER
                || words.has(EARLIER)
                || goesOn()
                || lookup(text) != null;
    }

    public @Nullable Solution solve() {
        List<Landmark> landmarks = words.landmarks();
        if (words.has(BEYOND)
                && landmarks.stream()
                        .noneMatch(landmark -> BEYOND.matcher(landmark.value()).find())) {
            return null;
        }
        if (Decomposition.asksWhen(text)) {
            return words.has(EARLIER) || goesOn() ? null : when(landmarks);
        }
        if (words.has(EARLIER) || goesOn()) {
            return Decomposition.of(text).aim().isYesOrNo() ? null : beside(words.has(EARLIER), landmarks);
        }
        return Decomposition.of(text).aim() == Aim.WHETHER ? whether(landmarks) : run(lookup(text), null);
    }

    /** A field of dates that the question names says when. Otherwise the records' own times do. */
    private @Nullable Solution when(List<Landmark> landmarks) {
        List<Column> named = words.namedColumns();
        if (named.size() == 1 && named.get(0).measure().isDate()) {
            return run(direct(named.get(0).name()), null);
        }
        List<Landmark> own = landmarks.stream().filter(Landmark::wasItsOwn).toList();
        if (!landmarks.isEmpty()) {
            return own.size() == 1
                    ? run(direct(own.get(0).field()), last -> new Step.When(last, literal(own.get(0))))
                    : null;
        }
        if (named.size() == 1) {
            boolean changed =
                    entity.had().getOrDefault(named.get(0).name(), Set.of()).size() > 1;
            return changed && !words.hasStrangeName()
                    ? run(direct(named.get(0).name()), last -> new Step.When(last, last))
                    : null;
        }
        return named.stream().anyMatch(column -> column.measure().isDate()) ? run(lookup(text), null) : null;
    }

    private @Nullable Solution beside(boolean before, List<Landmark> landmarks) {
        MatchResult marker = words.matches(before ? EARLIER : LATER).findFirst().orElseThrow();
        List<Landmark> own = landmarks.stream()
                .filter(landmark -> landmark.wasItsOwn() && landmark.start() > marker.start())
                .toList();
        if (own.isEmpty()) {
            boolean isOpen = before
                    && landmarks.isEmpty()
                    && !words.hasStrangeName()
                    && !text.substring(marker.start()).matches("(?i)(?:before|prior to) (?!that|this|now).*");
            return isOpen
                    ? run(
                            lookup(words.without(marker.start(), marker.end())),
                            last -> new Step.Beside(true, last, last))
                    : null;
        }
        Lookup lookup = lookup(words.without(marker.start(), own.get(0).end()).replaceFirst("^[, ]+", ""));
        return own.stream()
                .filter(landmark -> lookup != null && landmark.field().equals(lookup.field()))
                .findFirst()
                .map(landmark ->
                        run(direct(landmark.field()), last -> new Step.Beside(before, last, literal(landmark))))
                .orElse(null);
    }

    private @Nullable Solution whether(List<Landmark> landmarks) {
        if (landmarks.isEmpty()) {
            List<Column> named = words.namedColumns();
            boolean isFlag = named.size() == 1
                    && Set.of("true", "false").containsAll(named.get(0).values())
                    && words.leftOver(named.get(0).name(), "") == 0;
            return isFlag
                    ? run(
                            direct(named.get(0).name()),
                            last -> new Step.Is(last, new Operand.Literal(Symbol.of("true"))))
                    : null;
        }
        Landmark first = landmarks.get(0);
        boolean isPlain = landmarks.size() == 1 && words.leftOver(first.field(), first.value()) == 0;
        Lookup lookup = isPlain ? direct(first.field()) : lookup("What " + words.without(first.start(), first.end()));
        Landmark landmark = landmarks.stream()
                .filter(one -> lookup != null && one.field().equals(lookup.field()))
                .findFirst()
                .orElse(null);
        // "Costs more than 40" spells a value too.
        if (landmark == null || (!isPlain && Numbers.isWhole(landmark.value()))) {
            return null;
        }
        Solution solution = run(lookup, last -> new Step.Is(last, literal(landmark)));
        boolean onceWas = solution != null
                && landmark.wasItsOwn()
                && solution.answers().get(0).symbol().equals(Truth.NO.symbol());
        return onceWas && dated.time() == null && Tense.of(text) == Tense.PAST ? null : solution;
    }

    /** Null unless the programmer picks the entity's row, and one cell of it. */
    private @Nullable Lookup lookup(String question) {
        TableEnsemble.Finding finding = TableQuestion.isReadable(question)
                ? ensemble.consider(new Menu(TableQuestion.read(question), entity.sample()), false)
                : null;
        Plan plan = finding == null ? null : finding.best().candidate().program();
        if (finding == null
                || plan == null
                || plan.last().verb != Verb.HOP
                || !plan.rows.get(0)
                || plan.rows.cardinality() > 1
                || !plan.before().moves.stream().allMatch(move -> move.verb == Verb.IS)) {
            return null;
        }
        List<Step> steps = new ArrayList<>(List.of(new Step.Table(entity.id())));
        plan.moves.stream()
                .filter(move -> move.verb == Verb.HOP || move.column() > 0)
                .forEach(move -> move.write(steps));
        Column field = plan.last().measure().column();
        return new Lookup(steps, field.name(), confidence(question, field, finding.confidence()));
    }

    /** The judge knows sheets, where a question seldom asks for a column that is not there. So a field that is not named is put to the verifier too. */
    private double confidence(String question, Column field, double judged) {
        if (words.leftOver(field.name(), "") == 0) {
            return judged;
        }
        String value = entity.sample().cell(0, field.index());
        double affirmed = Verifier.affirms(
                "The " + String.join(" ", Heading.words(field.name())) + " of " + name + " is " + value + ".",
                question,
                value);
        // Where no word of the question is the field's, the judge is at chance, and only a sure verifier counts.
        return words.namedColumns().stream().anyMatch(named -> named.index() == field.index())
                ? Math.sqrt(judged * affirmed)
                : Math.cbrt(judged) * Math.pow(affirmed, 3);
    }

    private Lookup direct(String field) {
        return new Lookup(
                List.of(
                        new Step.Table(entity.id()),
                        new Step.Hop(
                                Reach.ALL, new Operand.Variable(0), new Link(Symbol.of(field), Direction.FORWARD))),
                field,
                SPELLED_OUT);
    }

    private @Nullable Solution run(@Nullable Lookup lookup, @Nullable Function<Operand.Variable, Step> further) {
        if (lookup == null) {
            return null;
        }
        List<Step> steps = new ArrayList<>(lookup.steps());
        if (further != null) {
            steps.add(further.apply(new Operand.Variable(steps.size() - 1)));
        }
        Run run = new Executor(space, Set.of(), now).trace(dated.program(steps));
        List<Value> answers = run.answers();
        return answers.isEmpty() || answers.get(0).grounds().isEmpty()
                ? null
                : new Solution(run, lookup.confidence(), answers);
    }

    private static Operand literal(Landmark landmark) {
        return new Operand.Literal(Symbol.of(landmark.value()));
    }

    /** In "Who looks after it?", nothing follows that it could be after. */
    private boolean goesOn() {
        return words.matches(LATER)
                .anyMatch(marker ->
                        !text.substring(marker.end()).replace(name, "").matches("\\W*"));
    }
}
