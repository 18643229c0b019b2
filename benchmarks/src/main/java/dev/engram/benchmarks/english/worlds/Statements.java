package dev.engram.benchmarks.english.worlds;

import dev.engram.benchmarks.Dice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Words sentences that state a relation. */
final class Statements {
    private final Dice dice;

    Statements(Dice dice) {
        this.dice = dice;
    }

    /** A clause: along a way, one thing leads to others, which may be several. */
    String clause(Way way, String from, String to, boolean several) {
        Relation relation = way.relation();
        Verb verb = dice.pick(relation.verbs());
        String subject = way.forward() ? from : to;
        String object = way.forward() ? to : from;
        boolean subjects = several && !way.forward();
        boolean objects = several && way.forward();
        List<String> forms = new ArrayList<>(Collections.nCopies(
                4,
                subject + dice.any(" ", " ", " ", " ", verb.isCopula() ? " " : " also ") + verb.finite(subjects) + " "
                        + object));
        if (verb.hasPassive()) {
            forms.addAll(
                    Collections.nCopies(2, object + " " + verb.be(objects) + " " + verb.passive() + " " + subject));
        }
        addNouns(relation.subjectNouns(), subject, object, subjects, forms);
        addNouns(relation.objectNouns(), object, subject, objects, forms);
        return dice.pick(forms);
    }

    /** A thing with a remark on it, as in "Ann, who leads Atlas,". */
    String remark(Way way, String thing, String other) {
        Verb verb = dice.pick(way.relation().verbs());
        String who = way.from().pronoun().equals("who") ? ", who " : ", which ";
        List<Noun> nouns = way.reversed().nouns();
        if (!nouns.isEmpty() && dice.chance(0.4)) {
            return thing + ", "
                    + dice.any(
                            "the " + dice.pick(nouns).one() + " of " + other,
                            other + "'s " + dice.pick(nouns).one()) + ",";
        }
        if (way.forward()) {
            return thing + who + verb.finite(false) + " " + other + ",";
        }
        return verb.hasPassive()
                ? thing + ", " + verb.passive() + " " + other + ","
                : thing + who + other + " " + verb.finite(false) + ",";
    }

    /** That one thing no longer leads to another. */
    String ending(Way way, String from, String to) {
        Verb verb = dice.pick(way.relation().verbs());
        String subject = way.forward() ? from : to;
        String object = way.forward() ? to : from;
        String denied =
                verb.isCopula() ? verb.denied(false).replace(" not", " no longer") : "no longer " + verb.finite(false);
        return subject + " " + (verb.isPast() || dice.chance(0.3) ? verb.denied(false) : denied) + " " + object;
    }

    /** Clauses as one sentence. */
    String sentence(List<String> clauses) {
        String text = dice.any(
                        "", "", "", "", "", "", "these days ", "as agreed, ", "note that ", "FYI, ", "for the record, ")
                + String.join(dice.any(", and ", ", while ", "; ", " and ", ", but "), clauses)
                        .replace(",,", ",");
        text = text.replaceFirst(",$", "");
        int first = text.startsWith("[") ? 1 : 0;
        return text.substring(0, first) + Character.toUpperCase(text.charAt(first)) + text.substring(first + 1) + ".";
    }

    private void addNouns(List<Noun> nouns, String named, String of, boolean several, List<String> forms) {
        if (!nouns.isEmpty()) {
            String noun = dice.pick(nouns).in(several);
            String is = several ? " are " : " is ";
            forms.add(dice.any(named + is + "the " + noun + " of " + of, named + is + of + "'s " + noun));
            forms.add(dice.any("the " + noun + " of " + of + is + named, of + "'s " + noun + is + named));
        }
    }
}
