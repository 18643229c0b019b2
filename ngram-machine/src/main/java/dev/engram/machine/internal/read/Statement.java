package dev.engram.machine.internal.read;

import dev.engram.index.internal.facts.Terms;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Puts a question and an answer as one statement: "Where was Omar born?" and "Lisbon" give "Omar was born in Lisbon." It goes by
 * English function words and capitals alone, so its grammar is rough. The verifier has learned on statements just as rough.
 */
public final class Statement {
    private static final Pattern ASKING = Pattern.compile("who|whom|whose|what|which|where|when|why|how");
    private static final Pattern AUXILIARY = Pattern.compile(
            "(?:is|are|am|was|were|do|does|did|has|have|had|can|could|will|would|shall|should|may|might|must)(?:n?'t)?");
    private static final Pattern BEING = Pattern.compile("is|are|am|was|were|has|have|had");
    private static final Pattern PREPOSITION = Pattern.compile(
            "in|on|at|to|for|from|by|with|of|about|during|since|until|under|into|as|after|before|through|near");
    private static final Pattern DETERMINER = Pattern.compile("the|an?|my|our|your|his|her|its|their|this|these|those");
    private static final Pattern PRONOUN = Pattern.compile("i|we|you|he|she|it|they|there");
    private static final Pattern PARTICIPLE =
            Pattern.compile("\\p{Ll}{2,}(?:ed|ing)|been|born|held|built|made|known|found|kept|set|sold|done");
    private static final Pattern KIND_OF = Pattern.compile("^(?:kind|type|sort|form)s?(?: of |$)");
    private static final int LONGEST_KIND = 5;

    private Statement() {}

    /** Of a yes-or-no question. */
    public static String of(String question) {
        List<String> words = words(question);
        return sentence(words.size() > 2 && is(AUXILIARY, words.get(0)) ? inOrder(words, false) : words);
    }

    /** With an empty answer, it is what the question takes for granted. */
    public static String of(String question, String answer) {
        List<String> words = words(question);
        int asking = IntStream.range(0, words.size())
                .filter(i -> is(ASKING, words.get(i)))
                .findFirst()
                .orElse(-1);
        if (asking < 0) {
            return sentence(join(words, List.of("-", answer)));
        }
        String word = words.get(asking).toLowerCase(Locale.ROOT);
        List<String> lead = words.subList(0, asking);
        List<String> after = words.subList(asking + 1, words.size());
        boolean measures = word.equals("how") && !after.isEmpty() && !is(AUXILIARY, after.get(0));
        after = measures ? after.subList(1, after.size()) : after;
        int verb = auxiliary(after, measures || word.matches("what|which|whose"));
        boolean isAdverb = word.matches("where|when|why|how");
        String preposition =
                !lead.isEmpty() && is(PREPOSITION, last(lead)) ? last(lead).toLowerCase(Locale.ROOT) : "";
        if (verb < 0 || !(isAdverb || !preposition.isEmpty() || isInverted(after.subList(verb, after.size())))) {
            int kind = Math.max(0, verb);
            return sentence(
                    join(lead, List.of(phrase(answer, after.subList(0, kind))), after.subList(kind, after.size())));
        }
        List<String> clause = inOrder(after.subList(verb, after.size()), isAdverb);
        String link =
                preposition.isEmpty() && !measures && !is(PREPOSITION, last(clause)) ? link(word, answer) : preposition;
        return sentence(join(
                lead.subList(0, lead.size() - (preposition.isEmpty() ? 0 : 1)),
                clause,
                List.of(
                        answer.isEmpty() || is(PREPOSITION, answer.split(" ", 2)[0]) ? "" : link,
                        phrase(answer, after.subList(0, verb)))));
    }

    /** Where the auxiliary verb is that follows the asking phrase, or -1. */
    private static int auxiliary(List<String> words, boolean takesNoun) {
        for (int i = 0; i < Math.min(words.size(), takesNoun ? LONGEST_KIND + 1 : 1); i++) {
            String word = words.get(i);
            if (is(AUXILIARY, word)) {
                return i;
            }
            if (word.matches("that|who|which|.*[^e]ed")
                    || (is(DETERMINER, word) && (i == 0 || !words.get(i - 1).equals("of")))) {
                break;
            }
        }
        return -1;
    }

    /** Whether a subject follows the auxiliary verb at the start, so that the answer is no subject. */
    private static boolean isInverted(List<String> words) {
        if (words.size() < 3 || words.get(1).matches("not|be|been|have") || is(PARTICIPLE, words.get(1))) {
            return false;
        }
        int end = endOfName(words);
        return words.get(0).matches("do|does|did")
                || is(PREPOSITION, last(words))
                || is(PARTICIPLE, last(words))
                || (end > 1
                        && end < words.size()
                        && (is(PARTICIPLE, words.get(end)) || !words.get(0).matches("is|are|was|were")))
                || (!is(BEING, words.get(0)) && is(DETERMINER, words.get(1)));
    }

    /** Moves the auxiliary verb at the start behind its subject, if it can be told where that ends. */
    private static List<String> inOrder(List<String> words, boolean mayEnd) {
        String verb = words.get(0).toLowerCase(Locale.ROOT);
        if (verb.matches("do|does") && words.size() > 1) {
            return words.subList(1, words.size());
        }
        int end = endOfName(words);
        if (end == 1) {
            end = is(BEING, verb)
                    ? IntStream.range(2, words.size())
                            .filter(i -> is(PARTICIPLE, words.get(i)) && !is(DETERMINER, words.get(i - 1)))
                            .findFirst()
                            .orElse(mayEnd ? words.size() : 1)
                    : Math.min(words.size(), words.size() > 3 && is(DETERMINER, words.get(1)) ? 3 : 2);
        }
        return join(words.subList(1, end), List.of(verb), words.subList(end, words.size()));
    }

    /** Of the name or pronoun that starts at the second word, with what it possesses. Without one it is 1. */
    private static int endOfName(List<String> words) {
        if (words.size() > 1 && is(PRONOUN, words.get(1))) {
            return 2;
        }
        int start = words.size() > 2 && is(DETERMINER, words.get(1)) ? 2 : 1;
        int end = start;
        while (end < words.size()
                && (isName(words.get(end))
                        || (end > start && words.get(end - 1).endsWith("'s"))
                        || (end + 1 < words.size()
                                && (end > start
                                        ? words.get(end).matches("and|of") && isName(words.get(end + 1))
                                        : words.get(end + 1).matches(".*\\d.*")
                                                && !is(PREPOSITION, words.get(end)))))) {
            end++;
        }
        return end == start ? 1 : end;
    }

    private static String link(String asking, String answer) {
        return switch (asking) {
            case "where" -> "in";
            case "when" -> answer.matches("(?:\\p{L}+ )?\\d{4}") ? "in" : "";
            case "why" -> answer.matches("(?i)because.*") ? "" : "because";
            case "how" -> "by";
            default -> "";
        };
    }

    /** The answer, and the kind of thing that was asked for unless it says so itself. */
    private static String phrase(String answer, List<String> kind) {
        String noun = KIND_OF.matcher(String.join(" ", kind)).replaceFirst("");
        return noun.isEmpty() || !Collections.disjoint(Terms.of(answer), Terms.of(noun)) ? answer : answer + " " + noun;
    }

    private static List<String> words(String question) {
        return List.of(question.replace('’', '\'')
                .replaceAll("(?i)\\b(who|what|where|when|how)'s\\b", "$1 is")
                .replaceFirst("(?<![?.!\\s])[?.!\\s]+$", "")
                .strip()
                .split("\\s+", -1));
    }

    private static String sentence(List<String> words) {
        return words.stream()
                        .filter(word -> !word.isEmpty())
                        .collect(Collectors.joining(" "))
                        .replaceFirst("[.!]$", "") + ".";
    }

    @SafeVarargs
    private static List<String> join(List<String>... parts) {
        List<String> all = new ArrayList<>();
        for (List<String> part : parts) {
            all.addAll(part);
        }
        return all;
    }

    private static boolean isName(String word) {
        return !word.isEmpty()
                && (Character.isUpperCase(word.codePointAt(0)) || word.chars().anyMatch(Character::isDigit));
    }

    private static boolean is(Pattern kind, String word) {
        return kind.matcher(word.toLowerCase(Locale.ROOT)).matches();
    }

    private static String last(List<String> words) {
        return words.get(words.size() - 1);
    }
}
