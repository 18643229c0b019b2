package dev.engram.ingest.internal.text;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells the full stop of an English abbreviation or initial from one that ends a sentence. */
final class Abbreviations {
    /** These lead up to a name, so a capital after them begins no sentence. */
    private static final Set<String> LEADING = Set.of(
            "mr", "mrs", "ms", "mx", "dr", "prof", "st", "mt", "rev", "sgt", "capt", "lt", "col", "gen", "gov", "sen",
            "vs", "v", "cf", "e.g", "i.e", "eg", "ie", "viz", "a.k.a");

    /** These end a sentence only before a capital. */
    private static final Set<String> TRAILING = Set.of(
            "etc", "inc", "ltd", "llc", "co", "corp", "bros", "jr", "sr", "ph.d", "approx", "dept", "fig", "vol", "pp",
            "al", "a.m", "p.m", "ave", "rd", "incl", "excl", "esp", "resp", "blvd", "ln", "hwy", "sq", "univ", "assn",
            "intl", "govt", "misc", "mgr", "asst", "qty", "pcs", "hrs", "mins", "oz", "lb", "lbs", "ft", "tbsp", "tsp",
            "eds", "figs", "vols", "plc");

    /** These are also words or names, so only a number after them shows that they are cut short. */
    private static final Set<String> BEFORE_NUMBER = Set.of(
            "apt", "ste", "rm", "bldg", "fl", "art", "para", "pt", "ref", "op", "nos", "tab", "sect", "chap", "rs",
            "mon", "tue", "tues", "wed", "thu", "thurs", "fri", "sat", "sun", "no", "nr", "p", "c", "ca", "ch", "sec",
            "eq", "ver", "ext", "tel", "est", "max", "min", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep",
            "sept", "oct", "nov", "dec");

    /** These words also end sentences, as in "it took 5 ms." or "the next gen.", so they lead on only with a capital. */
    private static final Set<String> TITLES_ONLY = Set.of("ms", "mx", "col", "gen", "gov", "sen");

    private static final Pattern INITIALS = Pattern.compile("\\p{Lu}\\p{M}*(?:\\.-?\\p{Lu}\\p{M}*)*");

    /** As in S.p.A. and B.Sc. */
    private static final Pattern DOTTED = Pattern.compile("\\p{Lu}\\p{Ll}?(?:\\.\\p{L}{1,2})+");

    /** No surname is one of these, so after an initial they begin a sentence. */
    private static final Pattern OPENER = Pattern.compile(
            "(?:The|This|That|These|Those|There|Then|It|Its|He|His|She|Her|They|Their|We|You|If|In|For|But|However|See|Use|When)\\s");

    private Abbreviations() {}

    /** Whether the full stop at this index belongs to a word such as "Dr.", which never ends a sentence. */
    static boolean leadsOn(String text, int stop) {
        return leadsOn(wordBefore(text, stop));
    }

    /** Whether the sentence goes on past a full stop, to the word at {@code next}. */
    static boolean continues(String text, int stop, int next) {
        String word = wordBefore(text, stop);
        String lower = word.toLowerCase(Locale.ROOT);
        if (leadsOn(word)) {
            return true;
        }
        if (TRAILING.contains(lower)
                || word.endsWith(".")
                || (DOTTED.matcher(word).matches() && !INITIALS.matcher(word).matches())) {
            return !Character.isUpperCase(text.charAt(next));
        }
        if (INITIALS.matcher(word).matches()) {
            return !OPENER.matcher(text).region(next, text.length()).lookingAt();
        }
        return BEFORE_NUMBER.contains(lower) && Character.isDigit(text.charAt(next));
    }

    private static boolean leadsOn(String word) {
        String lower = word.toLowerCase(Locale.ROOT);
        return LEADING.contains(lower) && !(TITLES_ONLY.contains(word) || word.equals("V"));
    }

    static String wordBefore(String text, int stop) {
        int start = stop;
        while (start > 0
                && stop - start < 16
                && !Characters.isSpace(text.charAt(start - 1))
                && "([\"“‘".indexOf(text.charAt(start - 1)) < 0) {
            start--;
        }
        return text.substring(start, stop);
    }
}
