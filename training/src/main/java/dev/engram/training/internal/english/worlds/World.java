package dev.engram.training.internal.english.worlds;

import dev.engram.index.Fact;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.layers.WordPieces;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.training.internal.descent.Dice;
import dev.engram.training.internal.english.Capital;
import dev.engram.training.internal.english.everyday.Everyday;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Random triples of a few connected relations, which are named as someone's data might name them. */
final class World {
    private static final int RELATIONS = 16;
    private static final int THINGS = 6;

    private final Dice dice;
    private final Everyday everyday;
    private final List<Way> ways = new ArrayList<>();
    private final Map<Kind, List<String>> things = new LinkedHashMap<>();
    private final FactTable facts = new FactTable();

    private record Name(String words, boolean forward) {}

    World(List<Relation> all, Everyday everyday, Dice dice) {
        this.dice = dice;
        this.everyday = everyday;
        add(dice.pick(all));
        for (int tries = 0; tries < 2000 && ways.size() < 2 * RELATIONS; tries++) {
            Relation relation = dice.pick(all);
            // People have so many relations that they would crowd all others out.
            Kind joint = dice.pick(List.copyOf(things.keySet()));
            long had = ways.stream().filter(way -> way.from().equals(joint)).count();
            if (!joint.isQuantity()
                    && had < 9
                    && List.of(relation.subject(), relation.object()).contains(joint)
                    && ways.stream().noneMatch(way -> way.relation().equals(relation))) {
                add(relation);
            }
        }
    }

    FactTable facts() {
        return facts;
    }

    List<Way> ways() {
        return ways;
    }

    List<Way> from(Kind kind) {
        return ways.stream().filter(way -> way.from().equals(kind)).toList();
    }

    String any(Kind kind) {
        return dice.pick(things(kind));
    }

    private void add(Relation relation) {
        Name name = name(relation);
        Symbol symbol = Symbol.of(styled(name.words()));
        if (ways.stream().anyMatch(way -> way.link().relation().equals(symbol))) {
            return;
        }
        Way forward =
                new Way(relation, true, new Link(symbol, name.forward() ? Direction.FORWARD : Direction.BACKWARD));
        ways.addAll(List.of(forward, forward.reversed()));
        for (String subject : things(relation.subject())) {
            for (int i = relation.object().isQuantity() ? 1 : 0; i < 2; i++) {
                Symbol one = Symbol.of(subject);
                Symbol other = Symbol.of(any(relation.object()));
                facts.add(new Fact(
                        name.forward() ? new Tuple(one, symbol, other) : new Tuple(other, symbol, one), false, 1));
            }
        }
    }

    private Name name(Relation relation) {
        Verb verb = dice.pick(relation.verbs());
        String finite = verb.isCopula() && !verb.middle().isEmpty() && dice.chance(0.8)
                ? (verb.middle() + verb.preposition()).strip()
                : verb.finite(false);
        List<Name> names = new ArrayList<>(List.of(new Name(finite, true), new Name(finite, true)));
        names.add(new Name(finite + " " + dice.pick(relation.object().nouns()).in(dice.chance(0.3)), true));
        if (verb.hasPassive()) {
            names.addAll(Collections.nCopies(2, new Name(verb.passive(), false)));
        }
        for (boolean forward : List.of(true, false)) {
            List<Noun> nouns = forward ? relation.objectNouns() : relation.subjectNouns();
            if (!nouns.isEmpty()) {
                Noun noun = dice.pick(nouns);
                names.add(new Name(noun.in(dice.chance(0.2)), forward));
                names.add(new Name(dice.any("", "has ", "has ") + noun.in(dice.chance(0.2)), forward));
                names.add(
                        relation.object().isQuantity()
                                ? new Name(noun.one(), forward)
                                : new Name(dice.any("", "is ") + noun.one() + " of", !forward));
            }
        }
        return dice.pick(names);
    }

    /** Networks read a name as its words, so one style stands for all. */
    private static String styled(String words) {
        return words.replace(' ', '_');
    }

    private List<String> things(Kind kind) {
        return things.computeIfAbsent(
                kind,
                unused -> Stream.generate(() -> dice.pick(kind.names()))
                        .limit(THINGS)
                        .map(name -> name.equals(Kind.TITLES) ? title() : everyday.expand(name))
                        .map(name -> name.replaceAll("[\\[\\]^]", ""))
                        .toList());
    }

    private String title() {
        StringBuilder title = new StringBuilder(dice.any("", "", "", "The ", "A "));
        int words = 1 + dice.random().nextInt(3);
        for (int i = 0; i < words; i++) {
            String word = WordPieces.commonWord(dice.random());
            title.append(i == 0 ? "" : dice.any(" ", " ", " ", " ", " of ", " and the ", " in ", "'s ", ": "))
                    .append(Capital.first(word));
        }
        return title.toString();
    }
}
