package dev.engram.machine.internal.induction;

import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.corpus.Tally;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.story.Move;
import dev.engram.machine.internal.story.Script;
import dev.engram.machine.internal.story.Script.Close;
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

    private final Primer primer;
    private final Ledger ledger;
    private final BitSet told = new BitSet();
    private final List<Integer> kinds;
    private final boolean answersAreNames;
    private final List<Mould> moulds = new ArrayList<>();
    private final List<Sketch> all = new ArrayList<>();
    private int nextRelation;

    private Sketches(Primer primer, Ledger ledger, Wording question, List<Problem> problems) {
        this.primer = primer;
        this.ledger = ledger;
        this.kinds = IntStream.range(0, question.blanks())
                .mapToObj(blank -> primer.kind(
                        problems.stream().map(problem -> problem.names().get(blank))))
                .toList();
        this.answersAreNames =
                primer.kind(problems.stream().flatMap(problem -> problem.answers().stream())) != Primer.NO_KIND;
        this.nextRelation = ledger.relations();
        Tally<Integer> wordings = new Tally<>();
        problems.forEach(problem -> problem.wordings().stream().forEach(wordings::add));
        Tally<Signature> signatures = new Tally<>();
        for (int wording : wordings.top(MOST_WORDINGS)) {
            told.set(wording);
            Signature.all(primer, wording, 0).stream()
                    .filter(template -> !template.subjectLast() || !template.hasOnlyTwoBlanks())
                    .map(template -> Signature.of(primer, wording, template))
                    .forEach(signature -> signatures.add(signature, wordings.count(wording)));
        }
        for (int relation = 0; relation < ledger.relations(); relation++) {
            addKnown(relation, ledger.isUsedBy(question, relation) ? signatures.top(MOST_NEW) : List.of());
        }
        signatures.top(MOST_NEW).forEach(signature -> moulds.add(new Mould(nextRelation++, signature, false, told)));
    }

    static List<Sketch> of(Primer primer, Ledger ledger, Wording question, List<Problem> problems) {
        Sketches sketches = new Sketches(primer, ledger, question, problems);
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
        open.andNot(ledger.settled(relation));
        Optional<Signature> seen = ledger.signature(relation);
        for (Signature signature : seen.map(List::of).orElse(ifUnseen)) {
            Mould mould = new Mould(relation, signature, false, open);
            // Sentences that share no wording with a relation get one of their own, unless the question is known to use
            // it.
            if (!ifUnseen.isEmpty()
                    || told.stream()
                            .anyMatch(wording ->
                                    !ledger.glossary().templates(wording, mould).isEmpty())) {
                moulds.add(mould);
            }
        }
    }

    private void hop(List<Integer> names, List<Move> moves, List<Mould> used, int kind) {
        for (Mould mould : moves.size() < Move.MOST ? moulds : List.<Mould>of()) {
            Signature signature = mould.signature();
            for (Direction direction : Direction.values()) {
                boolean forward = direction == Direction.FORWARD;
                boolean joint = signature.with() != Primer.NO_KIND;
                boolean startsJoint = names.size() == 2 && moves.isEmpty();
                boolean fits = startsJoint
                        ? (forward
                                && joint
                                && signature.subject() == kind
                                && signature.with() == kinds.get(names.get(1)))
                        : (!joint && (forward ? signature.subject() : signature.object()) == kind);
                if (fits
                        && used.stream()
                                .allMatch(other -> other.equals(mould) || other.relation() != mould.relation())) {
                    int reached = forward ? signature.object() : signature.subject();
                    List<Mould> more = used.contains(mould) ? used : append(used, mould);
                    List<Move> latest = append(moves, new Move(Reach.LATEST, mould.relation(), direction));
                    close(names, latest, more, reached);
                    close(names, append(moves, new Move(Reach.ALL, mould.relation(), direction)), more, reached);
                    hop(names, latest, more, reached);
                }
            }
        }
    }

    private void close(List<Integer> names, List<Move> moves, List<Mould> used, int kind) {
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
        Signature between = new Signature(kinds.get(name), Primer.NO_KIND, kinds.get(other));
        List<Mould> fitting = moulds.stream()
                .filter(mould -> mould.signature().equals(between))
                .toList();
        if (!fitting.isEmpty() && answersAreNames) {
            Mould stages = new Mould(nextRelation, between, true, told);
            add(List.of(name), moves(List.of(stages)), Close.PRECEDING, other, List.of(stages));
        }
        if (between.subject() == between.object() && !answersAreNames) {
            fitting.forEach(mould -> add(List.of(name), moves(List.of(mould)), Close.REACHES, other, List.of(mould)));
            route(
                    name,
                    other,
                    fitting.stream()
                            .filter(mould -> mould.relation() < ledger.relations())
                            .map(mould -> new Mould(mould.relation(), between, false, new BitSet()))
                            .toList());
            route(name, other, eachApart(between));
        }
    }

    private void route(int name, int other, List<Mould> crossed) {
        if (!crossed.isEmpty() && crossed.size() <= MOST_ROUTED) {
            add(List.of(name), moves(crossed), Close.ROUTE, other, crossed);
        }
    }

    /** A relation for each wording. */
    private List<Mould> eachApart(Signature signature) {
        List<Mould> apart = new ArrayList<>();
        told.stream()
                .filter(wording -> !signature.beginnings(primer, wording, 0).isEmpty())
                .forEach(wording -> {
                    BitSet only = new BitSet();
                    only.set(wording);
                    apart.add(new Mould(nextRelation + apart.size(), signature, false, only));
                });
        return apart;
    }

    private void add(List<Integer> names, List<Move> moves, Close close, int other, List<Mould> used) {
        all.add(new Sketch(new Script(names, moves, close, other, new TreeMap<>()), used));
    }

    private static List<Move> moves(List<Mould> crossed) {
        return crossed.stream()
                .map(mould -> new Move(Reach.LATEST, mould.relation(), Direction.FORWARD))
                .toList();
    }

    private static <T> List<T> append(List<T> list, T last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
