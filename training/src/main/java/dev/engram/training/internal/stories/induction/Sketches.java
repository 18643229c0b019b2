package dev.engram.training.internal.stories.induction;

import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.stories.Move;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.machine.internal.plan.stories.Script.Close;
import dev.engram.machine.internal.program.Reach;
import dev.engram.training.internal.pairs.Tally;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lists the programs that fit the kinds of a question's names. */
final class Sketches {
    /** Only the new relations that most stories could have are tried. */
    private static final int MOST_NEW = 12;

    private static final int MOST_WORDINGS = 120;
    private static final int MOST_ROUTED = 12;

    private final ParsedStories parsed;
    private final Findings findings;
    private final BitSet told = new BitSet();
    private final List<Integer> kinds;
    private final boolean answersAreNames;
    private final List<OpenRelation> openRelations = new ArrayList<>();
    private final List<Sketch> all = new ArrayList<>();
    private int nextRelation;

    private Sketches(ParsedStories parsed, Findings findings, Wording question, List<Problem> problems) {
        this.parsed = parsed;
        this.findings = findings;
        this.kinds = IntStream.range(0, question.blanks())
                .mapToObj(blank -> parsed.kind(
                        problems.stream().map(problem -> problem.names().get(blank))))
                .toList();
        this.answersAreNames =
                parsed.kind(problems.stream().flatMap(problem -> problem.answers().stream())) != ParsedStories.NO_KIND;
        this.nextRelation = findings.relations();
        Tally<Integer> wordings = new Tally<>();
        problems.forEach(problem -> problem.wordings().stream().forEach(wordings::add));
        Tally<Signature> signatures = new Tally<>();
        for (int wording : wordings.top(MOST_WORDINGS)) {
            told.set(wording);
            Signature.all(parsed, wording, 0).stream()
                    .filter(template -> !template.subjectLast() || !template.hasOnlyTwoBlanks())
                    .map(template -> Signature.of(parsed, wording, template))
                    .forEach(signature -> signatures.add(signature, wordings.count(wording)));
        }
        for (int relation = 0; relation < findings.relations(); relation++) {
            addKnown(relation, findings.isUsedBy(question, relation) ? signatures.top(MOST_NEW) : List.of());
        }
        signatures
                .top(MOST_NEW)
                .forEach(signature -> openRelations.add(new OpenRelation(nextRelation++, signature, false, told)));
    }

    static List<Sketch> of(ParsedStories parsed, Findings findings, Wording question, List<Problem> problems) {
        Sketches sketches = new Sketches(parsed, findings, question, problems);
        for (int name = 0; name < question.blanks(); name++) {
            sketches.hop(List.of(name), List.of(), List.of(), sketches.kinds.get(name));
            for (int other = 0; other < question.blanks(); other++) {
                if (other != name) {
                    sketches.pair(name, other);
                }
            }
        }
        return sketches.all;
    }

    /** @param ifUnseen the signatures to try, if no sentence here has one of the relation's wordings */
    private void addKnown(int relation, List<Signature> ifUnseen) {
        BitSet open = (BitSet) told.clone();
        open.andNot(findings.settled(relation));
        Optional<Signature> seen = findings.signature(relation);
        for (Signature signature : seen.map(List::of).orElse(ifUnseen)) {
            OpenRelation openRelation = new OpenRelation(relation, signature, false, open);
            // Sentences that share no wording with a relation get one of their own, unless the question is known to use
            // it.
            if (!ifUnseen.isEmpty()
                    || told.stream()
                            .anyMatch(wording -> !findings.glossary()
                                    .templates(wording, openRelation)
                                    .isEmpty())) {
                openRelations.add(openRelation);
            }
        }
    }

    private void hop(List<Integer> names, List<Move> moves, List<OpenRelation> used, int kind) {
        for (OpenRelation openRelation : moves.size() < Move.MOST ? openRelations : List.<OpenRelation>of()) {
            Signature signature = openRelation.signature();
            for (Direction direction : Direction.values()) {
                boolean forward = direction == Direction.FORWARD;
                boolean joint = signature.with() != ParsedStories.NO_KIND;
                boolean startsJoint = names.size() == 2 && moves.isEmpty();
                boolean fits = startsJoint
                        ? (forward
                                && joint
                                && signature.subject() == kind
                                && signature.with() == kinds.get(names.get(1)))
                        : (!joint && (forward ? signature.subject() : signature.object()) == kind);
                if (fits
                        && used.stream()
                                .allMatch(other ->
                                        other.equals(openRelation) || other.relation() != openRelation.relation())) {
                    int reached = forward ? signature.object() : signature.subject();
                    List<OpenRelation> more = used.contains(openRelation) ? used : append(used, openRelation);
                    List<Move> latest = append(moves, new Move(Reach.LATEST, openRelation.relation(), direction));
                    close(names, latest, more, reached);
                    close(names, append(moves, new Move(Reach.ALL, openRelation.relation(), direction)), more, reached);
                    hop(names, latest, more, reached);
                }
            }
        }
    }

    private void close(List<Integer> names, List<Move> moves, List<OpenRelation> used, int kind) {
        boolean lists = moves.get(moves.size() - 1).reach() == Reach.ALL;
        add(names, moves, Close.NONE, names.get(0), used);
        if (lists && !answersAreNames) {
            add(names, moves, Close.COUNT, names.get(0), used);
        }
        for (int other = 0; other < kinds.size(); other++) {
            if (!names.contains(other) && kinds.get(other) == kind) {
                for (Close close : !answersAreNames
                        ? List.of(Close.IS)
                        : lists ? List.<Close>of() : List.of(Close.BEFORE, Close.AFTER)) {
                    add(names, moves, close, other, used);
                }
            }
        }
    }

    /** The programs that start from two names. */
    private void pair(int name, int other) {
        hop(List.of(name, other), List.of(), List.of(), kinds.get(name));
        Signature between = new Signature(kinds.get(name), ParsedStories.NO_KIND, kinds.get(other));
        List<OpenRelation> fitting = openRelations.stream()
                .filter(openRelation -> openRelation.signature().equals(between))
                .toList();
        if (!fitting.isEmpty() && answersAreNames) {
            OpenRelation stages = new OpenRelation(nextRelation, between, true, told);
            add(List.of(name), moves(List.of(stages)), Close.PRECEDING, other, List.of(stages));
        }
        if (between.subject() == between.object() && !answersAreNames) {
            fitting.forEach(openRelation ->
                    add(List.of(name), moves(List.of(openRelation)), Close.REACHES, other, List.of(openRelation)));
            route(
                    name,
                    other,
                    fitting.stream()
                            .filter(openRelation -> openRelation.relation() < findings.relations())
                            .map(openRelation ->
                                    new OpenRelation(openRelation.relation(), between, false, new BitSet()))
                            .toList());
            route(name, other, eachApart(between));
        }
    }

    private void route(int name, int other, List<OpenRelation> crossed) {
        if (!crossed.isEmpty() && crossed.size() <= MOST_ROUTED) {
            add(List.of(name), moves(crossed), Close.ROUTE, other, crossed);
        }
    }

    /** A relation for each wording. */
    private List<OpenRelation> eachApart(Signature signature) {
        List<OpenRelation> apart = new ArrayList<>();
        told.stream()
                .filter(wording -> !signature.beginnings(parsed, wording, 0).isEmpty())
                .forEach(wording -> {
                    BitSet only = new BitSet();
                    only.set(wording);
                    apart.add(new OpenRelation(nextRelation + apart.size(), signature, false, only));
                });
        return apart;
    }

    private void add(List<Integer> names, List<Move> moves, Close close, int other, List<OpenRelation> used) {
        all.add(new Sketch(new Script(names, moves, close, other, new TreeMap<>()), used));
    }

    private static List<Move> moves(List<OpenRelation> crossed) {
        return crossed.stream()
                .map(openRelation -> new Move(Reach.LATEST, openRelation.relation(), Direction.FORWARD))
                .toList();
    }

    private static <T> List<T> append(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
