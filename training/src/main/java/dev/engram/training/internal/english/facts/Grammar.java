package dev.engram.training.internal.english.facts;

import dev.engram.machine.internal.encode.prose.Reference;
import java.util.Set;

/**
 * The closed word classes of English that turn a data set's markup into labels. They serve training only: the encoder
 * learns from the labels, and has no list of words.
 */
final class Grammar {
    static final Set<String> BE = words("is are was were am be been being");
    static final Set<String> AUXILIARIES = words(
            "is are was were am be been being has have had having do does did will would shall should can could may might must ' s ve re m ll d ’");
    static final Set<String> NEGATIONS = words(
            "not never no longer cannot isn aren wasn weren hasn haven hadn doesn don didn won wouldn couldn shouldn t");
    static final Set<String> PREPOSITIONS = words(
            "in on at to from of for with by as into over up out off down about through under after against upon back since until before during near via per");
    static final Set<String> ARTICLES = words("the a an");

    private static final Set<String> SPEAKER = words("i me my we us our");
    private static final Set<String> PERSONS = words("he she his her him");
    private static final Set<String> THINGS = words("it its");
    private static final Set<String> OTHERS = words("they their them");

    /** A pronoun so far into a sentence is likelier to stand for something in it. */
    private static final int OPENING = 4;

    private Grammar() {}

    /** Labels every token that has no reference yet. A late pronoun stays unknown. */
    static void labelPronouns(Labels labels) {
        for (int token = 0; token < labels.sentence.tokens(); token++) {
            String word = labels.lower(token);
            boolean inName = token > 0
                    && !word.equals("i")
                    && Character.isUpperCase(labels.sentence.token(token).charAt(0))
                    && labels.sentence.tokens() > 14;
            boolean third = PERSONS.contains(word) || THINGS.contains(word) || OTHERS.contains(word);
            if (inName || (!third && !SPEAKER.contains(word))) {
                labels.references.putIfAbsent(token, Reference.NONE);
            } else if (!third) {
                labels.references.putIfAbsent(token, Reference.SPEAKER);
            } else {
                labels.persons.put(token, PERSONS.contains(word));
                if (OTHERS.contains(word)) {
                    labels.persons.remove(token);
                }
                if (token < OPENING) {
                    labels.references.putIfAbsent(token, Reference.EARLIER);
                } else if (token > 3 * OPENING) {
                    labels.references.putIfAbsent(token, Reference.NONE);
                }
            }
        }
    }

    /** Whether a token negates, or is the apostrophe of one that does. */
    static boolean negates(Labels labels, int token) {
        boolean inContraction =
                ("'’".contains(labels.lower(token)) && labels.lower(token + 1).equals("t"))
                        || ("'’".contains(labels.lower(token + 1))
                                && labels.lower(token + 2).equals("t"));
        return inContraction
                || (NEGATIONS.contains(labels.lower(token))
                        && !labels.lower(token).equals("won"));
    }

    private static Set<String> words(String spaced) {
        return Set.of(spaced.split(" ", -1));
    }
}
