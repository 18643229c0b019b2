package dev.engram.training.internal.english.worlds;

import dev.engram.machine.internal.questions.Amount;
import dev.engram.training.internal.descent.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words questions and noun phrases along one way. A word that "which" stands for in a simple question follows a ^. */
final class Phrasebook {
    private final Dice dice;

    Phrasebook(Dice dice) {
        this.dice = dice;
    }

    static String unmarked(String text) {
        return text.replaceAll("[\\^«»]", "");
    }

    /** A question for what a way leads to from a thing. */
    String question(Way way, String thing, Amount amount) {
        boolean plural = amount != Amount.ONE;
        Verb verb = dice.pick(way.relation().verbs());
        String wh = wh(way, amount);
        List<String> forms = new ArrayList<>();
        if (way.forward()) {
            forms.addAll(Collections.nCopies(3, wh + " " + verb.inverted(thing, false) + verb.preposition()));
            forms.add(thing + " " + verb.finite(false) + " " + wh);
            if (!verb.preposition().isEmpty()) {
                forms.add(verb.preposition().strip() + " " + wh + " " + verb.inverted(thing, false));
            }
            if (!plural && !verb.preposition().isEmpty() && !way.to().adverb().isEmpty()) {
                forms.addAll(Collections.nCopies(5, way.to().adverb() + " " + verb.inverted(thing, false)));
            }
            if (verb.hasPassive()) {
                forms.add(wh + " " + verb.be(plural) + " " + verb.passive() + " " + thing);
            }
        } else {
            forms.addAll(Collections.nCopies(5, wh + " " + verb.finite(plural) + " " + thing));
            if (verb.hasPassive()) {
                forms.add(wh + " " + verb.be(false) + " " + thing + " " + verb.passive());
                forms.add(thing + " " + verb.be(false) + " " + verb.passive() + " " + wh);
            }
            if (!way.relation().objectNouns().isEmpty()) {
                String noun = dice.pick(way.relation().objectNouns()).one();
                forms.add(wh
                        + (plural ? " have " : " has ")
                        + dice.any("the " + noun + " " + thing, thing + " as " + noun));
            }
        }
        forms.addAll(Collections.nCopies(way.nouns().isEmpty() ? 1 : 3, request(way, thing, amount)));
        if (plural && !way.nouns().isEmpty()) {
            forms.add((amount == Amount.COUNT ? "^how ^many " : "which ")
                    + dice.pick(way.nouns()).many() + " does " + thing + " have");
        }
        String blank = way.forward() ? "S" : "O";
        List<String> others = way.relation().questions().stream()
                .filter(question -> !plural && question.contains(blank))
                .toList();
        return !others.isEmpty() && dice.chance(0.3) ? dice.pick(others).replace(blank, thing) : dice.pick(forms);
    }

    /** Asks whether a relation holds between two things. */
    String whether(Relation relation, String subject, String object) {
        Verb verb = dice.pick(relation.verbs());
        String still = !verb.isPast() && dice.chance(0.25) ? " still" : "";
        List<String> forms = new ArrayList<>(
                Collections.nCopies(3, verb.inverted(subject + still, false) + verb.preposition() + " " + object));
        if (verb.hasPassive()) {
            forms.add(verb.be(false) + " " + object + still + " " + verb.passive() + " " + subject);
        }
        if (!relation.subjectNouns().isEmpty()) {
            forms.add("is " + subject + still + dice.any(" the ", " a ")
                    + dice.pick(relation.subjectNouns()).one() + " of " + object);
        }
        if (!relation.objectNouns().isEmpty()) {
            forms.add("is " + object + still + " " + subject + "'s "
                    + dice.pick(relation.objectNouns()).one());
        }
        return dice.pick(forms);
    }

    /** "the teams that own X" */
    String phrase(Way way, String thing, boolean plural) {
        return !way.nouns().isEmpty() && dice.chance(0.45)
                ? named(way, thing, plural)
                : described(way, thing, dice.pick(way.to().nouns()).in(plural), plural);
    }

    /** The same, with any words for its head. */
    String described(Way way, String thing, String head, boolean plural) {
        Verb verb = dice.pick(way.relation().verbs());
        String that = way.to().pronoun().equals("who") && dice.chance(0.6) ? "who" : dice.any("that", "that", "which");
        List<String> forms = new ArrayList<>();
        if (way.forward()) {
            forms.add("the " + head + dice.any(" ", " " + that + " ") + thing + " " + verb.finite(false));
            if (verb.hasPassive()) {
                forms.add("the " + head + " " + verb.passive() + " " + thing);
                forms.add("^the " + head + " ^" + that + " " + verb.be(plural) + " " + verb.passive() + " " + thing);
            }
            if (!verb.preposition().isEmpty() && !way.to().adverb().isEmpty()) {
                forms.add("the " + head + " " + way.to().adverb() + " " + thing + " "
                        + verb.finite(false).replaceFirst(verb.preposition() + "$", ""));
            }
        } else {
            forms.addAll(
                    Collections.nCopies(4, "^the " + head + " ^" + that + " " + verb.finite(plural) + " " + thing));
            if (verb.isCopula() || !verb.isPast()) {
                String doing = verb.isCopula() ? "" : " " + verb.head().replaceFirst("(?<=[^e])e$", "") + "ing";
                forms.add("the " + head + doing + verb.middle() + verb.preposition() + " " + thing);
            }
            if (!way.relation().objectNouns().isEmpty()) {
                String noun = dice.pick(way.relation().objectNouns()).one();
                forms.add("the " + head + dice.any(" whose " + noun + " is ", " with the " + noun + " ") + thing);
            }
        }
        return dice.pick(forms);
    }

    /** "own X" or "are not owned by X", or null if the way cannot be put so. */
    @Nullable
    String predicate(Way way, String thing, boolean denied) {
        Verb verb = dice.pick(way.relation().verbs());
        if (way.forward()) {
            return (denied ? verb.denied(true) : verb.finite(true)) + " " + thing;
        }
        return verb.hasPassive() ? verb.be(true) + (denied ? " not " : " ") + verb.passive() + " " + thing : null;
    }

    /** Asks for a noun phrase. */
    String request(String phrase, Kind kind, Amount amount) {
        boolean marked = phrase.startsWith("^");
        return switch (amount) {
            case ONE ->
                dice.any(kind.pronoun() + " is ", kind.pronoun() + " is ", kind.pronoun() + " was ", "name ", "")
                        + unmarked(phrase);
            case LIST ->
                marked && dice.chance(0.7)
                        ? dice.any("^list ", "^name ", "^show ^me ", "^give ^me ", "^list ^all ", "^find ") + phrase
                        : dice.any(kind.pronoun() + " are ", kind.pronoun() + " were ", "list ", "name ")
                                + unmarked(phrase);
            case COUNT ->
                dice.any("^count ", "^what ^is ^the ^number ^of ", "^how ^many ^are ")
                        + (marked ? phrase : phrase.replaceFirst("^the ", "^the "));
        };
    }

    private String request(Way way, String thing, Amount amount) {
        return request(phrase(way, thing, amount != Amount.ONE), way.to(), amount);
    }

    private String named(Way way, String thing, boolean plural) {
        String noun = dice.pick(way.nouns()).in(plural);
        return dice.chance(0.35) && !thing.contains(" that ") && !thing.contains(" who ")
                ? thing + "'s " + noun
                : "the " + noun + dice.any(" of ", " of ", " of ", " of ", " for ") + thing;
    }

    private String wh(Way way, Amount amount) {
        String noun = dice.pick(
                        !way.nouns().isEmpty() && dice.chance(0.3)
                                ? way.nouns()
                                : way.to().nouns())
                .in(amount != Amount.ONE);
        if (amount == Amount.COUNT) {
            return "^how ^many " + noun;
        }
        return amount == Amount.ONE && dice.chance(0.5)
                ? way.to().pronoun()
                : dice.any("which ", "which ", "what ") + noun;
    }
}
