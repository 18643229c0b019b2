package dev.engram.training.internal.english.worlds;

import dev.engram.training.internal.descent.Dice;
import dev.engram.training.internal.english.Capital;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Words sentences that state a relation. */
final class Statements {
    private final Dice dice;

    Statements(Dice dice) {
        this.dice = dice;
    }

    /** A clause: along a way, one thing leads to another. */
    String clause(Way way, String from, String to) {
        Relation relation = way.relation();
        Verb verb = dice.pick(relation.verbs());
        String subject = way.forward() ? from : to;
        String object = way.forward() ? to : from;
        List<String> forms = new ArrayList<>(Collections.nCopies(
                4,
                subject + dice.any(" ", " ", " ", " ", verb.isCopula() ? " " : " also ") + verb.finite(false) + " "
                        + object));
        if (verb.hasPassive()) {
            forms.addAll(Collections.nCopies(2, object + " " + verb.be(false) + " " + verb.passive() + " " + subject));
        }
        addNouns(relation.subjectNouns(), subject, object, forms);
        addNouns(relation.objectNouns(), object, subject, forms);
        return dice.pick(forms);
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
                + String.join(dice.any(", and ", ", while ", "; ", " and ", ", but "), clauses);
        return Capital.first(text) + ".";
    }

    private void addNouns(List<Noun> nouns, String named, String of, List<String> forms) {
        if (!nouns.isEmpty()) {
            String noun = dice.pick(nouns).one();
            forms.add(dice.any(named + " is the " + noun + " of " + of, named + " is " + of + "'s " + noun));
            forms.add(dice.any("the " + noun + " of " + of + " is " + named, of + "'s " + noun + " is " + named));
        }
    }
}
