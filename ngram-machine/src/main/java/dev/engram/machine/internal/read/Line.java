package dev.engram.machine.internal.read;

import dev.engram.index.Times;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.questions.RelationWording;
import dev.engram.machine.internal.time.DateMention;
import dev.engram.machine.internal.time.Dates;
import dev.engram.machine.internal.time.Tense;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A sentence of a {@link Scene}. There is one object for each. */
final class Line {
    /** What stands before a list's item: its number or bullet, and its box. */
    private static final Pattern ITEM = Pattern.compile("(?:^|\\n)\\h*(\\d+[.)]|[-*+•])\\h+(\\[[ xX]] )?$");

    private static final Pattern OPEN_BOX = Pattern.compile("(?:\\[ ]|[☐□])\\s*\\S.*");

    private static final Pattern LEANS_BACK = Pattern.compile(
            "(?i)\\b(?:he|she|it|they|him|her|them|his|its|their|there)\\b|^(?:this|that|these|those)\\b");

    /** So many sentences before it may be shown with it. */
    private static final int REACH = 2;

    /** In characters: more than the reader takes. */
    private static final int LONGEST = 4096;

    private final Scene scene;
    private final Excerpt excerpt;
    private final String text;
    private final String marker;
    private final Set<String> ownTerms;
    private @Nullable List<DateMention> dates;
    private @Nullable Set<String> terms;
    private @Nullable Tense tense;

    /**
     * @param gap the text between the sentence before and this one
     * @param naming puts names in the place of pronouns and of other names
     */
    Line(Scene scene, Excerpt excerpt, String gap, UnaryOperator<String> naming) {
        Matcher item = ITEM.matcher(gap);
        boolean isItem = item.find();
        this.scene = scene;
        this.excerpt = excerpt;
        this.marker = isItem ? item.group(1) : "";
        String wording = excerpt.isGiven() ? spelledOut(excerpt) : excerpt.wording();
        this.text = (isItem && item.group(2) != null ? item.group(2) : "")
                + naming.apply(wording.substring(0, Math.min(wording.length(), LONGEST)));
        this.ownTerms = Set.copyOf(Terms.of(text));
    }

    Scene scene() {
        return scene;
    }

    Excerpt excerpt() {
        return excerpt;
    }

    /** As the networks read it. */
    String text() {
        return text;
    }

    /** Its number or bullet, if it starts an item of a list; or empty. */
    String marker() {
        return marker;
    }

    /** A question says nothing, and so settles nothing. */
    boolean asks() {
        return text.endsWith("?");
    }

    /** Whether it says "I" and has no speaker. Each such "I" is taken for the same one. */
    boolean isOfUnnamedSelf() {
        return scene.speakers().speaker() == null && Voice.isOwn(text);
    }

    /** Whether it stands behind a box that is not ticked. */
    boolean isOpen() {
        return OPEN_BOX.matcher(text).matches();
    }

    LocalDate day() {
        return Times.dayOf(excerpt.order().time());
    }

    List<DateMention> dates() {
        if (dates == null) {
            dates = Dates.in(text, day());
        }
        return dates;
    }

    Tense tense() {
        if (tense == null) {
            tense = Tense.of(text);
        }
        return tense;
    }

    Set<String> ownTerms() {
        return ownTerms;
    }

    /** Also those of its setting, and of what its pronouns may stand for. */
    Set<String> terms() {
        if (terms == null) {
            Set<String> all = new HashSet<>(ownTerms);
            all.addAll(scene.settingTerms());
            int at = scene.lines().indexOf(this);
            if (at > 0 && LEANS_BACK.matcher(text).find()) {
                all.addAll(scene.lines().get(at - 1).terms());
            }
            terms = Collections.unmodifiableSet(all);
        }
        return terms;
    }

    /**
     * What the verifier reads for it: its setting, and of the sentences before it those that it leans on. They are what leads up to its
     * list, the one before a pronoun, and those that have words of the question which it lacks. One that has all of the question is a rival, and no context.
     */
    String premise(Question question) {
        return premise(question.terms());
    }

    /** The same without any that is shown only for its words, which may be the very sentence that this one changes. */
    String asNews() {
        return premise(Set.of());
    }

    private String premise(Set<String> asked) {
        Set<String> lacking = new HashSet<>(asked);
        lacking.removeAll(ownTerms);
        lacking.removeAll(scene.settingTerms());
        List<Line> before = scene.lines().subList(0, scene.lines().indexOf(this));
        Deque<String> texts = new ArrayDeque<>(List.of(text));
        boolean leans = LEANS_BACK.matcher(text).find();
        for (int i = before.size() - 1; i >= 0 && texts.size() <= REACH; i--) {
            Line earlier = before.get(i);
            boolean isShown = marker.isEmpty()
                    ? (!earlier.ownTerms.containsAll(asked) && lacking.removeAll(earlier.ownTerms)) || leans
                    : earlier.text.endsWith(":");
            if (isShown) {
                texts.addFirst(earlier.text);
            }
            leans = false;
        }
        return scene.show(
                String.join(" ", texts),
                before.size() < REACH && (asked.isEmpty() ? scene.isReply() : !lacking.isEmpty()));
    }

    /** "Heron builtBy Salo Yards" is "Heron built by Salo Yards." */
    private static String spelledOut(Excerpt given) {
        Tuple tuple = given.facts().get(0).tuple();
        String relation = RelationWording.spelledOut(tuple.relation().text());
        return tuple.subject().text() + " " + relation + " " + tuple.object().text() + ".";
    }
}
