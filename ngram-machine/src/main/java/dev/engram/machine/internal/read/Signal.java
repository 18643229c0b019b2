package dev.engram.machine.internal.read;

import java.util.List;

/** What speaks for or against an answer. Each is 0 where it does not apply. A share is of the question's words, with names counted twice. */
public enum Signal {
    /** The reader proposed it. */
    READ(0),
    /** A stored fact that has all of the question proposed it, and nothing was read. */
    STATED(0),
    /** The reader's logit for it against there being no answer. */
    MARGIN(1),
    /** How far it leads the reader's next choice in its passage. */
    LEAD(1),
    /** The log odds that its sentence affirms it as a statement, and the part of those above 12 to 1. */
    AFFIRMED(1),
    SURELY_AFFIRMED(1),
    /** How much less its passage scored in search than the best. */
    SEARCH_LAG(-1),
    /** How far another answer that holds is ahead of it. */
    BEHIND_RIVAL(-1),
    /** A sentence adds it to another answer, or another to it. */
    ONE_OF_MANY(1),
    /** Another sentence gives it too. */
    REPEATED(1),
    /** The verifier was shown all of the question's words; and the share that its own sentence has. */
    ALL_WORDS(1),
    OWN_SHARE(1),
    /** The share of the question's names that the verifier was not shown. */
    NAMES_MISSING(-1),
    /** The question names whom its speaker talks to, and the sentence is not about "you". */
    OTHER_SPEAKER(-1),
    /** The question names the speaker, and the sentence is about a he or a she. */
    THIRD_PERSON(-1),
    /** The question asks for an amount, and it has no number. */
    NO_NUMBER(-1),
    /** The share of its words that only repeat the question. */
    ECHO(-1),
    /** The logarithm of the chance that it looks like the kind of thing that is wanted. */
    KIND(1),
    /** It is only a date, and the question does not ask when. */
    STRAY_DATE(-1),
    /** The question asks when, and it is neither a date nor a number. */
    NO_DATE(-1),
    /** The logarithm of its number of words. */
    LENGTH(0),
    /** The question asks when, and it is a date; or it is only the day by which that was told. */
    DATE(0),
    DAY_TOLD(0),

    /** The question asks how or why. The verifier's log odds then count apart, and beside them the reranker's logit for the passage. */
    EXPLANATION(0),
    EXPLAINED(1),
    RELEVANCE(1),
    /** Its passage has a title and no speaker, as the reader's own training text has; and the margin if so. */
    PAGE(0),
    PAGE_MARGIN(0),
    /** The question has an inner phrase. */
    NESTED(0),
    /** It was proposed as a member of a list. Its margin, its odds, its lag in search and its kind then count apart. */
    LISTED(0),
    LISTED_MARGIN(1),

    LISTED_AFFIRMED(1),
    LISTED_LAG(-1),
    LISTED_KIND(1),

    /** The question does not ask for a list. */
    LISTED_SINGULAR(0),
    /** How much longer that member is than a name. */
    LISTED_LENGTH(-1),

    /** It was said in a conversation, where much is said in passing: the logarithm of the length of its turn. */
    LISTED_TALK(-1),
    /** The reader chose that member, and a fact has it at an end. */
    CHOSEN(1),
    FACT_END(1),
    /** It was read from two passages at once. */
    BRIDGED(0),
    /** Its sentence replaces an answer that was affirmed. */
    SUCCEEDS(1),
    /** Its sentence ends such an answer, and so may have none of its own. */
    ENDS_ANOTHER(0),
    /** Its sentence's time lies in the period that the question names, or so long after it. Or it tells of something so long before. */
    IN_PERIOD(1),
    BEFORE_PERIOD(-1),
    AFTER_PERIOD(-1),
    /** It is yes, or no. */
    YES(0),
    NO(0),
    /** The log odds that its sentence says so. */
    DECIDED(1),
    /** For no, the probability that the sentence only gives another value. */
    OTHER_VALUE(0),

    /** It is a symbol of a stored fact, which nothing read again. */
    MATCHED(0),
    /** The share that the rest of that fact has, and whether its relation has one of the words. */
    FACT_SHARE(1),
    RELATION(1),
    /** The rest of that fact has all of the question. */
    WHOLE_FACT(1),
    /** It has a number or a date and the question asks for none, or the other way round. */
    OTHER_KIND(-1),
    /** A newer sentence names one of that fact's ends. */
    NEWER_SENTENCE(-1),

    /** From here on, they speak for its being over. This one is always 1. */
    CHANGE(0),
    /** The log odds that a later sentence, or its own, denies or replaces it. */
    OPPOSED(1),
    /** The root of the probability that the later sentence denies it. */
    ENDED(1),
    /** The later sentence names it. */
    NAMED_LATER(1),
    /** The later sentence gives an answer that is affirmed. */
    SUCCESSOR(1),
    /** Its own sentence leaves no room for that answer beside it. */
    NO_ROOM(1),
    /** The question is in the past tense, and names no period. */
    PAST(-1);

    public static final List<Signal> ALL = List.of(values());

    private final int sign;

    Signal(int sign) {
        this.sign = sign;
    }

    /** The sign that its weight must have whatever the data, or 0 if it may have either. */
    public int sign() {
        return sign;
    }

    public boolean isOfChange() {
        return compareTo(CHANGE) >= 0;
    }
}
