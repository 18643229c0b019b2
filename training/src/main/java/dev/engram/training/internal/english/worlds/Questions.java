package dev.engram.training.internal.english.worlds;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.plan.programmer.Attempt;
import dev.engram.machine.internal.plan.programmer.CodeAssist;
import dev.engram.machine.internal.plan.programmer.Operation;
import dev.engram.machine.internal.plan.programmer.Phrasing;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.plan.programmer.Token;
import dev.engram.machine.internal.plan.programmer.Trace;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.machine.internal.questions.Mentions;
import dev.engram.training.internal.descent.Dice;
import dev.engram.training.internal.english.everyday.Everyday;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Generates questions with their programs, each about a world that lasts for a few dozen. */
public final class Questions {
    private static final int A_WORLD = 40;
    private static final Repertoire REPERTOIRE = Repertoire.forTriples(List.of());

    private final List<Relation> relations = Relation.readAll();
    private final Everyday everyday;
    private final Dice dice;
    private final Phrasebook phrasebook;
    private World world;
    private int made;

    /** A step of a program whose slots are not numbered yet. */
    private record Move(
            Operation operation,
            @Nullable Link link,
            @Nullable String name) {}

    /** Words, and the steps that lead from a name to what they stand for. */
    private record Meant(String text, Kind kind, String start, List<Move> moves) {
        Meant then(String words, Kind reached, Move move) {
            return new Meant(
                    words,
                    reached,
                    start,
                    Stream.concat(moves.stream(), Stream.of(move)).toList());
        }

        Meant hop(String words, Way way) {
            return then(words, way.to(), new Move(Operation.HOP, way.link(), null));
        }
    }

    public Questions(Everyday everyday, Random random) {
        this.everyday = everyday;
        this.dice = new Dice(random);
        this.phrasebook = new Phrasebook(dice);
        this.world = new World(relations, everyday, dice);
    }

    /** One of any kind that programs over triples answer, or that they cannot. */
    Generated next() {
        return first(() -> {
            double kind = dice.random().nextDouble();
            int depth = dice.pick(List.of(0, 0, 0, 0, 0, 1, 1, 1, 2));
            return kind < 0.72 ? chain(depth) : kind < 0.81 ? filtered() : kind < 0.96 ? measured() : refused();
        });
    }

    /** One of one or two hops. */
    public Generated nextChain() {
        return first(() -> chain(dice.chance(0.5) ? 1 : 0));
    }

    private Generated first(Supplier<@Nullable Generated> attempt) {
        while (true) {
            if (++made % A_WORLD == 0) {
                world = new World(relations, everyday, dice);
            }
            Generated generated = attempt.get();
            if (generated != null) {
                return generated;
            }
        }
    }

    private @Nullable Generated chain(int depth) {
        Meant thing = thing(depth);
        if (thing == null) {
            return null;
        }
        Way way = dice.pick(world.from(thing.kind()));
        Amount amount = way.to().isQuantity()
                ? Amount.ONE
                : dice.pick(List.of(Amount.ONE, Amount.ONE, Amount.ONE, Amount.LIST, Amount.LIST, Amount.COUNT));
        String text = phrasebook.question(way, depth == 0 ? thing.text() : "«" + thing.text() + "»", amount);
        return finish(thing.hop(text, way), polite(text), amount, thing.kind());
    }

    /** "Which teams that own X are based in Y?" */
    private @Nullable Generated filtered() {
        Way way = dice.pick(world.ways());
        Way test = dice.pick(world.from(way.to()));
        Meant thing = name(way.from());
        String other = world.any(test.to());
        boolean denied = dice.chance(0.3);
        String first = phrasebook.predicate(way.reversed(), thing.text(), false);
        String second = phrasebook.predicate(test, "[" + other + "]", denied);
        if (first == null || second == null || way.to().isQuantity()) {
            return null;
        }
        Amount amount = dice.chance(0.2) ? Amount.COUNT : Amount.LIST;
        String wh = amount == Amount.COUNT ? "how many " : "which ";
        String nouns = dice.pick(way.to().nouns()).many();
        String text = dice.any(
                wh + nouns + " " + first + (denied ? " but " : " and ") + second,
                wh + nouns + " that " + first + " " + second,
                wh + "of " + phrasebook.phrase(way, thing.text(), true) + " " + second);
        Move filter = new Move(denied ? Operation.FILTER_NOT : Operation.FILTER, test.link(), other);
        return finish(thing.hop(text, way).then(text, way.to(), filter), text, amount, way.to());
    }

    /** "the oldest of the books that X wrote", or those of them that are above or below a number. */
    private @Nullable Generated measured() {
        Way way = dice.pick(world.ways());
        Way measure = dice.pick(world.from(way.to()));
        if (!measure.to().isQuantity() || way.from().isQuantity()) {
            return null;
        }
        Meant things = name(way.from());
        things = things.hop(things.text(), way);
        return dice.chance(0.6) ? extreme(things, way, measure) : compared(things, way, measure);
    }

    private @Nullable Generated extreme(Meant named, Way way, Way measure) {
        boolean largest = dice.chance(0.6);
        String adjective = dice.pick(measure.relation().superlatives()).split("/", -1)[largest ? 1 : 0];
        String degree = measure.to().isTime()
                ? (largest ? "latest" : "earliest")
                : largest ? dice.any("highest", "largest", "greatest") : dice.any("lowest", "smallest");
        String all = phrasebook.phrase(way, named.text(), true);
        String noun = dice.pick(measure.nouns()).one();
        Move move = new Move(largest ? Operation.LARGEST : Operation.SMALLEST, measure.link(), null);
        if (adjective.isEmpty() || dice.chance(0.4)) {
            String text = "which of " + all
                    + dice.any(
                            " has the " + degree + " " + noun,
                            " is " + (adjective.isEmpty() ? degree + " by " + noun : "the " + adjective));
            return finish(named.then(text, way.to(), move), text, Amount.ONE, way.to());
        }
        Meant one = named.then(
                phrasebook.described(
                        way,
                        named.text(),
                        adjective + " " + dice.pick(way.to().nouns()).one(),
                        false),
                way.to(),
                move);
        Way further = dice.pick(world.from(way.to()));
        return dice.chance(0.3)
                ? finish(
                        one.hop("", further),
                        phrasebook.question(further, one.text(), Amount.ONE),
                        Amount.ONE,
                        way.to())
                : finish(one, phrasebook.request(one.text(), way.to(), Amount.ONE), Amount.ONE, way.to());
    }

    private @Nullable Generated compared(Meant named, Way way, Way measure) {
        boolean isTime = measure.to().isTime();
        Operation operation = dice.pick(List.of(
                Operation.ABOVE,
                Operation.ABOVE,
                Operation.BELOW,
                Operation.BELOW,
                Operation.AT_LEAST,
                Operation.AT_MOST));
        String than = switch (operation) {
            case ABOVE ->
                isTime ? dice.any("after", "later than") : dice.any("above", "over", "more than", "greater than");
            case BELOW -> isTime ? dice.any("before", "earlier than") : dice.any("below", "under", "less than");
            case AT_LEAST -> isTime ? dice.any("since", "no earlier than") : dice.any("at least", "no less than");
            default -> isTime ? dice.any("by", "no later than") : dice.any("at most", "no more than", "up to");
        };
        String bound = world.any(measure.to());
        Verb verb = dice.pick(measure.relation().verbs());
        String has = dice.chance(0.6)
                ? verb.finite(true).replaceFirst(isTime ? verb.preposition() + "$" : "$", "")
                : "have a " + dice.pick(measure.nouns()).one();
        Amount amount = dice.chance(0.25) ? Amount.COUNT : Amount.LIST;
        String text = (amount == Amount.COUNT ? "how many " : "which ")
                + Phrasebook.unmarked(phrasebook.phrase(way, named.text(), true))
                        .replaceFirst("^the ", dice.any("", "of the "))
                + " " + has + " " + than + " [" + bound + "]";
        return finish(named.then(text, way.to(), new Move(operation, measure.link(), bound)), text, amount, way.to());
    }

    /** Yes or no, and why. */
    private Generated refused() {
        Way way = dice.pick(world.ways());
        Way forward = way.forward() ? way : way.reversed();
        Verb verb = dice.pick(forward.relation().verbs());
        String text = dice.any("", "", "why ", "how ", "since when ")
                + verb.inverted(name(forward.from()).text(), false) + verb.preposition() + " "
                + name(forward.to()).text();
        Mentions mentions = new Mentions(text, world.facts(), UnaryOperator.identity());
        Trace trace = Trace.refusing(new Phrasing(mentions.wording(mentions.marked())), REPERTOIRE);
        return new Generated(text, Amount.ONE, false, trace, world.facts());
    }

    /** A name, within so many noun phrases. Null if they come to a quantity, which leads nowhere. */
    private @Nullable Meant thing(int depth) {
        if (depth == 0) {
            Kind kind = dice.pick(world.ways()).from();
            return kind.name().equals("amount") ? null : name(kind);
        }
        Meant inner = thing(depth - 1);
        if (inner == null) {
            return null;
        }
        Way way = dice.pick(world.from(inner.kind()));
        return way.to().isQuantity()
                ? null
                : inner.hop(phrasebook.phrase(way, Phrasebook.unmarked(inner.text()), false), way);
    }

    private Meant name(Kind kind) {
        String name = world.any(kind);
        String before = dice.chance(0.12)
                ? dice.any("the ", "the ", "") + dice.pick(kind.nouns()).one() + " "
                : "";
        return new Meant(before + "[" + name + "]", kind, name, List.of());
    }

    private String polite(String question) {
        return dice.chance(0.06)
                ? dice.any("please, ", "so ", "tell me, ", "remind me: ", "can you tell me ") + question
                : question;
    }

    /** Null if the program reaches nothing in this world. */
    private @Nullable Generated finish(Meant meant, String text, Amount amount, Kind inner) {
        Mentions mentions = new Mentions(Phrasebook.unmarked(text), world.facts(), UnaryOperator.identity());
        List<Symbol> names = mentions.marked().stream().map(mentions::written).toList();
        List<Token> tokens = new ArrayList<>();
        int slot = names.indexOf(Symbol.of(meant.start()));
        int result = names.size();
        for (Move move : meant.moves()) {
            tokens.add(new Token.Call(move.operation(), slot));
            tokens.add(new Token.Cross(Objects.requireNonNull(move.link())));
            if (move.name() != null) {
                tokens.add(new Token.Other(names.indexOf(Symbol.of(move.name()))));
            }
            slot = result++;
        }
        tokens.addAll(
                amount == Amount.COUNT
                        ? List.of(new Token.Call(Operation.COUNT, slot), new Token.Stop())
                        : List.of(new Token.Stop()));
        Attempt attempt = new CodeAssist(Scope.forTraining(world.facts(), Set.of()), REPERTOIRE, names)
                .follow(new Phrasing(mentions.wording(mentions.marked())), tokens);
        return attempt == null
                ? null
                : new Generated(text, amount, inner.pronoun().equals("who"), attempt.trace(), world.facts());
    }
}
