package dev.engram.training.internal.domain;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.encode.domain.Block;
import dev.engram.machine.internal.encode.domain.FactNetwork.Pointer;
import dev.engram.machine.internal.encode.domain.Line;
import dev.engram.machine.internal.encode.domain.Referent;
import dev.engram.machine.internal.encode.domain.Subject;
import dev.engram.machine.internal.model.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * What a batch of lessons says about a sample of sentences: the facts
 * that are claimed, and those that are denied.
 */
final class BatchLabels {
    private static final int FORWARD_ANSWERS = 8;
    private static final int BACKWARD_ANSWERS = 3;
    private static final int NEAR_RIVALS = 3;
    private static final int FAR_RIVALS = 3;

    /** A question about an object says little about the other objects of its answers. */
    private static final float OTHER_OBJECTS = 0.1f;

    /** A sentence before the answer's may have been true once. */
    private static final float EARLIER = 0.3f;

    /** The share of lessons that are read without labels, so that documents which have none can be read too. */
    private static final double UNLABELLED = 0.08;

    final List<Line> lines = new ArrayList<>();
    final List<Integer> channelOfLine = new ArrayList<>();
    final List<Claim> claims = new ArrayList<>();

    final List<Sweep> sweeps = new ArrayList<>();
    final List<Denial> denials = new ArrayList<>();
    final List<Pointer> topics = new ArrayList<>();

    private final SentenceIndex index;
    private final int longest;
    private final SplittableRandom random;

    /** The place among {@link #lines} of each of the library's that the current lesson has. */
    private final Map<Integer, Integer> places = new LinkedHashMap<>();

    private int statementCount;
    private int channel;
    private boolean labelled;

    /** One place where a statement may be made. At least one of a statement's claims is true. */
    record Claim(int statement, int line, Span object, Subject subject) {}

    /** No span of a line is the object of that subject, except perhaps those spared. */
    record Sweep(int line, Subject subject, List<Span> spared, float weight) {}

    /** A span is the object of no subject. */
    record Denial(int line, Span object, float weight) {}

    BatchLabels(SentenceIndex index, int longest, SplittableRandom random) {
        this.index = index;
        this.longest = longest;
        this.random = random;
    }

    int statements() {
        return statementCount;
    }

    void add(Solved solved) {
        DomainLesson taught = solved.lesson();
        int[] rivals = index.rivals(taught.name(), taught.direction());
        channel = solved.channel();
        boolean forward = taught.direction() == Direction.FORWARD;
        List<Statement> statements = sample(taught.statements(), forward ? FORWARD_ANSWERS : BACKWARD_ANSWERS);
        labelled = random.nextDouble() >= UNLABELLED || !statements.stream().allMatch(this::needsNoLabel);
        places.clear();
        statements.forEach(this::claim);
        int latest = statements.stream()
                .flatMap(statement -> statement.lines().stream())
                .reduce(0, Math::max);
        if (forward) {
            denyOtherObjects(taught, statements, rivals, latest);
        } else {
            denyOtherSubjects(taught, statements, rivals, latest);
        }
    }

    private boolean needsNoLabel(Statement statement) {
        return index.length(statement.subject()) <= longest
                && statement.lines().stream()
                        .allMatch(line -> index.subject(line, statement.subject(), false) != null
                                && index.spans(line, statement.object()).stream()
                                        .noneMatch(object -> index.spans(line, statement.subject()).stream()
                                                .anyMatch(object::overlaps)));
    }

    private void claim(Statement statement) {
        int before = claims.size();
        for (int line : statement.lines()) {
            Subject subject = index.subject(line, statement.subject(), labelled);
            if (subject == null || (!subject.isLabel() && index.length(statement.subject()) > longest)) {
                continue;
            }
            for (Span object : Statement.objects(index, line, statement.subject(), statement.object())) {
                if (object.length() <= longest) {
                    claims.add(new Claim(statementCount, place(line), object, subject));
                }
            }
            if (!subject.isLabel()) {
                leaveTopic(line, statement.subject(), subject);
            }
        }
        if (claims.size() > before) {
            statementCount++;
        }
    }

    /** A sentence leaves its subject as the topic. For a pronoun, so did each sentence since the name. */
    private void leaveTopic(int line, Symbol name, Subject subject) {
        topics.add(new Pointer(place(line), Block.EDGE, subject));
        if (subject.referent() == Referent.TOPIC) {
            int antecedent = index.antecedent(line, name);
            topics.add(new Pointer(place(antecedent), Block.EDGE, new Subject(null, index.spans(antecedent, name))));
            for (int between = antecedent + 1; between < line; between++) {
                topics.add(new Pointer(place(between), Block.EDGE, subject));
            }
        }
    }

    /** The answers are all of the name's objects. */
    private void denyOtherObjects(DomainLesson taught, List<Statement> statements, int[] rivals, int latest) {
        List<Integer> stating = statements.stream()
                .flatMap(statement -> statement.lines().stream())
                .distinct()
                .toList();
        IntPredicate near = line -> stating.stream().anyMatch(other -> index.shareDocument(line, other));
        List<Integer> swept = new ArrayList<>(stating);
        swept.addAll(draw(rivals, NEAR_RIVALS, line -> near.test(line) && !stating.contains(line)));
        IntPredicate namesake = line -> index.line(line).label(taught.name()) != null;
        swept.addAll(draw(rivals, FAR_RIVALS, near.negate().and(namesake)));
        swept.addAll(draw(rivals, 1, near.negate().and(namesake.negate())));
        for (int line : swept) {
            Subject subject = index.subject(line, taught.name(), labelled);
            if (subject != null) {
                List<Span> spared = taught.answers().stream()
                        .flatMap(answer -> index.spans(line, answer).stream())
                        .toList();
                boolean current = line > latest || stating.contains(line) || (subject.isLabel() && near.test(line));
                sweeps.add(new Sweep(place(line), subject, spared, current ? 1 : EARLIER));
            }
        }
    }

    /** The answers are all of the name's subjects. */
    private void denyOtherSubjects(DomainLesson taught, List<Statement> statements, int[] rivals, int latest) {
        for (Statement statement : statements) {
            for (int line : statement.lines()) {
                Subject subject = index.subject(line, statement.subject(), labelled);
                if (subject != null) {
                    sweeps.add(new Sweep(place(line), subject, index.spans(line, taught.name()), OTHER_OBJECTS));
                }
            }
        }
        IntPredicate aboutOthers =
                line -> taught.answers().stream().noneMatch(answer -> names(line, answer)) && !places.containsKey(line);
        for (int line : draw(rivals, FAR_RIVALS, aboutOthers)) {
            for (Span object : index.spans(line, taught.name())) {
                if (object.length() <= longest) {
                    denials.add(new Denial(place(line), object, line > latest ? 1 : EARLIER));
                }
            }
        }
    }

    private boolean names(int line, Symbol name) {
        Subject subject = index.subject(line, name, true);
        return subject != null && subject.referent() != Referent.TOPIC;
    }

    private int place(int line) {
        return places.computeIfAbsent(line, unused -> {
            lines.add(labelled ? index.line(line) : Line.of(index.line(line).tokens()));
            channelOfLine.add(channel);
            return lines.size() - 1;
        });
    }

    /** Up to so many of the lines that pass a test, at random. */
    private List<Integer> draw(int[] pool, int count, IntPredicate test) {
        int[] left = pool.clone();
        List<Integer> drawn = new ArrayList<>();
        for (int size = left.length; size > 0 && drawn.size() < count; size--) {
            int at = random.nextInt(size);
            if (test.test(left[at])) {
                drawn.add(left[at]);
            }
            left[at] = left[size - 1];
        }
        return drawn;
    }

    private List<Statement> sample(List<Statement> statements, int count) {
        return draw(IntStream.range(0, statements.size()).toArray(), count, unused -> true).stream()
                .map(statements::get)
                .toList();
    }
}
