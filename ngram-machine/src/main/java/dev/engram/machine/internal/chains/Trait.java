package dev.engram.machine.internal.chains;

import java.util.List;

/** What speaks for or against a chain of facts as the meaning of a question. A hop is <em>asked</em> as far as a word of the question names it. */
public enum Trait {
    /** Always 1. */
    CHAIN(0, false),
    /** How far its hops are asked, and how far not, each summed over them. */
    ASKED(1, false),
    UNASKED(-1, false),
    /** The part of the unasked that leads from object to subject. */
    UNASKED_BACK(-1, false),
    /** The part that leads from a thing to another of its kind, of which the question could as well have been asked. */
    UNASKED_ALIKE(-1, false),
    /** The unasked, by half the number of the relations' words. "Is in" goes without saying, and "rents a house from" does not. */
    UNASKED_WORDS(-1, false),
    /** How many of its hops are qualifiers of something that the question does not name. */
    ASIDE(-1, false),
    /** How far its name looks like that of a relation. */
    TELLING_START(-1, false),
    /** How far its hops lead against the way of their words. */
    WRONG_WAY(-1, false),
    /** How far its hops lead to other kinds of thing than their words do. */
    WRONG_KIND(-1, false),
    /** How far its unasked hops lead to a kind of thing that a spare word names, as "town" does. */
    KIND_ASKED(1, false),
    /** How many pairs of hops have their words in the wrong order. A question names its hops from the name outwards. */
    DISORDER(-1, false),
    /** How many of its hops stay in the sentence of the hop before. */
    SAME_SENTENCE(0, false),
    /** How many of its names are only implied to be the same. */
    IMPLIED(-1, false),
    /** How many of its hops do not take the latest fact. */
    OLDER(-1, false),
    /** The negative logarithm of the encoder's confidence in its facts, and that of the chance that they hold. */
    MISREAD(-1, false),
    DOUBTED(-1, false),
    /** The logarithm of the number of facts in each of its sentences. A crowded one is more often misread. */
    CROWDED(-1, false),
    /** How much of the words that name relations it leaves unmet. */
    UNMET(-1, false),
    /** How much of them no relation names, though a sentence may have them. */
    UNNAMED(-1, false),
    /** How much of the other words it leaves unmet, and of names. */
    UNMET_OTHER(-1, false),
    UNMET_NAMES(-1, false),
    /** The same for words that lead to a kind of thing, of which it reaches none. */
    UNMET_KIND(-1, false),
    /** How much of the words that name relations are met only by a hop that a word elsewhere has taken. */
    TWICE(-1, true),
    /** The worst of the unmet words. */
    WORST_UNMET(-1, true),
    /** How far its last hop is not asked. */
    LAST_UNASKED(-1, true),
    /** How well its last hop, or its answer, meets the question's first word of meaning. */
    FOCUS(1, true),
    /** The negative logarithm of the chance that its end is of the kind that is wanted. */
    OTHER_KIND(-1, true),
    /** How near its end is in meaning to the noun after "which"; and how near a thing that it only passes through. */
    END_LIKENESS(1, true),
    PASSED_LIKENESS(-1, true),
    /** The chance that the thing before its end is of the kind that is wanted, if its last hop is not asked. */
    OVERSHOT(-1, true),
    /** It has only one hop. */
    SINGLE(0, true);

    public static final List<Trait> ALL = List.of(values());

    private final int sign;
    private final boolean ofWhole;

    Trait(int sign, boolean ofWhole) {
        this.sign = sign;
        this.ofWhole = ofWhole;
    }

    /** The sign that its weight must have whatever the data, or 0 if it may have either. */
    public int sign() {
        return sign;
    }

    /** Whether it says nothing of a chain that is to go on. */
    boolean isOfWhole() {
        return ofWhole;
    }
}
