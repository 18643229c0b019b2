package dev.engram.benchmarks.english.worlds;

import dev.engram.benchmarks.Capital;
import dev.engram.benchmarks.Dice;
import dev.engram.benchmarks.english.CheckerLesson;
import dev.engram.benchmarks.english.Exercise;
import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.index.internal.facts.Setting;
import dev.engram.machine.internal.english.Amount;
import dev.engram.machine.internal.english.Bearing;
import dev.engram.machine.internal.english.Query;
import dev.engram.machine.internal.english.Stance;
import dev.engram.machine.internal.nn.WordPieces;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Questions on sentences about generated worlds. A question and its sentence choose their words apart, and most sentences
 * that do not answer name the same thing, so that the reader has to tell relations and roles apart.
 */
public final class Passages {
    private static final int A_WORLD = 30;

    private final List<Relation> relations = Relation.readAll();
    private final Everyday everyday;
    private final Dice dice;
    private final Phrasebook phrasebook;
    private final Statements statements;
    private World world;
    private int made;

    public Passages(Everyday everyday, Random random) {
        this.everyday = everyday;
        this.dice = new Dice(random);
        this.phrasebook = new Phrasebook(dice);
        this.statements = new Statements(dice);
        this.world = new World(relations, everyday, dice);
    }

    public Exercise next() {
        Way way = way();
        String thing = world.any(way.from());
        Amount amount = way.to().isQuantity() || dice.chance(0.65) ? Amount.ONE : Amount.LIST;
        String question = question(way, thing, amount);
        double kind = dice.random().nextDouble();
        if (kind < 0.45) {
            MarkedSentence sentence = answering(way, thing, dice.chance(amount == Amount.LIST ? 0.45 : 0.1));
            return Exercise.answered(query(question, null, sentence.text()), sentence.answer(), 1);
        }
        if (kind < 0.85 || amount == Amount.ONE) {
            String known = kind < 0.78 ? null : other(way.to(), thing);
            return Exercise.silent(query(question, known, beside(way, thing)));
        }
        return update(way, thing, question);
    }

    /** A yes-or-no question, and a sentence that affirms it, denies it or is beside the point. */
    public CheckerLesson nextCheck() {
        Way way = way();
        String thing = world.any(way.from());
        String other = other(way.to(), thing);
        String text = way.forward()
                ? phrasebook.whether(way.relation(), thing, other)
                : phrasebook.whether(way.relation(), other, thing);
        Bearing bearing = dice.chance(0.45) ? Bearing.AFFIRMS : dice.chance(0.3) ? Bearing.DENIES : Bearing.SILENT;
        List<String> clauses = new ArrayList<>();
        if (bearing != Bearing.SILENT) {
            clauses.add(
                    bearing == Bearing.AFFIRMS
                            ? statements.clause(way, thing, other, false)
                            : statements.ending(way, thing, other));
        }
        Way aside = dice.pick(world.from(way.from()));
        if (isApart(aside, way) && (clauses.isEmpty() || dice.chance(0.25))) {
            String elsewhere = aside.to().equals(way.to()) && dice.chance(0.5) ? other : other(aside.to(), thing);
            clauses.add(dice.random().nextInt(clauses.size() + 1), statements.clause(aside, thing, elsewhere, false));
        }
        String question = Capital.first(text) + "?";
        return clauses.isEmpty()
                ? nextCheck()
                : new CheckerLesson(query(question, null, statements.sentence(clauses)), Set.of(bearing), false);
    }

    /** What a newer sentence does to one member of a list: it adds another, or takes this one out. */
    private Exercise update(Way way, String thing, String question) {
        String member = other(way.to(), thing);
        if (dice.chance(0.6)) {
            MarkedSentence sentence = answering(way, thing, dice.chance(0.2));
            Exercise answered = Exercise.answered(query(question, member, sentence.text()), sentence.answer(), 1);
            return sentence.text().contains(member)
                    ? next()
                    : new Exercise(answered.query(), Stance.ADDS, answered.answer(), 1);
        }
        String clause = dice.chance(0.6)
                ? statements.ending(way, thing, member)
                : dice.any("from now on ", "now ", "as of today ")
                        + statements.clause(way, other(way.from(), thing), member, false);
        return new Exercise(query(question, member, statements.sentence(List.of(clause))), Stance.ENDS, null, 1);
    }

    private MarkedSentence answering(Way way, String thing, boolean several) {
        List<String> answers = Stream.generate(() -> other(way.to(), thing))
                .limit(several && !way.to().isQuantity() ? 2 + dice.random().nextInt(3) : 1)
                .distinct()
                .toList();
        int last = answers.size() - 1;
        String answer = "[" + (last == 0 ? "" : String.join(", ", answers.subList(0, last)) + " and ")
                + answers.get(last) + "]";
        if (last == 0 && dice.chance(0.12)) {
            answer = "the " + dice.pick(way.to().nouns()).one() + " " + answer;
        }
        Way aside = dice.pick(world.from(way.to()));
        List<String> clauses = new ArrayList<>();
        if (last == 0 && !way.to().isQuantity() && isApart(aside, way.reversed()) && dice.chance(0.25)) {
            String elsewhere = other(aside.to(), thing);
            clauses.add(
                    dice.chance(0.5)
                            ? statements.clause(
                                    aside, statements.remark(way.reversed(), answer, thing), elsewhere, false)
                            : statements.clause(way, thing, statements.remark(aside, answer, elsewhere), false));
        } else {
            clauses.add(statements.clause(way, thing, answer, last > 0));
        }
        if (dice.chance(0.2)) {
            clauses.add(dice.random().nextInt(2), clauseBeside(way, thing));
        }
        return MarkedSentence.of(statements.sentence(clauses));
    }

    private String beside(Way way, String thing) {
        return statements.sentence(Stream.generate(() -> clauseBeside(way, thing))
                .limit(dice.chance(0.2) ? 2 : 1)
                .toList());
    }

    /** Another relation of the thing, the same relation the other way round, or the same relation of another thing. */
    private String clauseBeside(Way way, String thing) {
        Way aside = dice.pick(world.from(way.from()));
        boolean several = !aside.to().isQuantity() && dice.chance(0.1);
        if (isApart(aside, way) && dice.chance(0.8)) {
            return statements.clause(
                    aside,
                    thing,
                    other(aside.to(), thing) + (several ? " and " + other(aside.to(), thing) : ""),
                    several);
        }
        boolean isMutual =
                way.relation().subjectNouns().stream().anyMatch(way.relation().objectNouns()::contains);
        return !isMutual && !way.to().isQuantity() && dice.chance(0.35)
                ? statements.clause(way, other(way.from(), thing), thing, false)
                : statements.clause(way, other(way.from(), thing), other(way.to(), thing), false);
    }

    /** Whether a sentence along one could not be taken for a sentence along the other. */
    private static boolean isApart(Way one, Way other) {
        return Collections.disjoint(one.nouns(), other.nouns())
                && one.relation().verbs().stream()
                        .noneMatch(verb -> other.relation().verbs().stream()
                                .anyMatch(theirs -> theirs.head().equals(verb.head())
                                        && theirs.middle().equals(verb.middle())));
    }

    private String question(Way way, String thing, Amount amount) {
        String text = amount == Amount.ONE && dice.chance(0.25)
                ? way.to().pronoun() + " is " + phrasebook.phrase(way, thing, false)
                : phrasebook.question(way, thing, amount);
        // As the splitter words it.
        text = text.matches(".*\\^.*") && dice.chance(0.7)
                ? text.replaceFirst("^(?:\\w+ is )?(?:\\^\\w+ )+", "which ").replaceAll("\\^\\w+ ", "")
                : Phrasebook.unmarked(text);
        return Capital.first(text) + "?";
    }

    private Way way() {
        if (++made % A_WORLD == 0) {
            world = new World(relations, everyday, dice);
        }
        Way way = dice.pick(world.ways());
        return way.from().isQuantity() ? way.reversed() : way;
    }

    private String other(Kind kind, String thing) {
        return Stream.generate(() -> world.any(kind))
                .limit(20)
                .filter(name -> !name.contains(thing) && !thing.contains(name))
                .findFirst()
                .orElseGet(() -> WordPieces.commonWord(dice.random()));
    }

    private Query query(String question, @Nullable String known, String sentence) {
        Setting setting = dice.chance(0.4) ? new Setting(everyday.expand("@heading"), null, null) : Setting.NONE;
        return new Query(question, known, setting, List.of(), sentence);
    }
}
