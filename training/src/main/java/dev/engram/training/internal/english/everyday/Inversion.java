package dev.engram.training.internal.english.everyday;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a line that states something into one that asks whether it is so. */
final class Inversion {
    private static final Pattern CLAUSE = Pattern.compile("<([^>=~]+)> \\*([^ *]+)([^*]*)\\*([^;:=~<]*?)\\.?");
    private static final Set<String> AUXILIARIES = Set.of("is", "are", "was", "were", "will", "can");

    private Inversion() {}

    /**
     * Null unless the line is one clause that names a value, with a verb whose question can be told from its form.
     *
     * @param adverb such as " still", or empty
     */
    static @Nullable String of(String line, String adverb) {
        Matcher clause = CLAUSE.matcher(line);
        if (!clause.matches() || !line.contains("{V}") || !line.contains("{S}")) {
            return null;
        }
        String subject = " " + clause.group(1).replaceFirst("^The ", "the ") + adverb;
        String verb = clause.group(2);
        String rest = clause.group(3) + clause.group(4) + "?";
        if (AUXILIARIES.contains(verb) || (verb.equals("has") && rest.matches(" (?:been|\\w+ed)\\b.*"))) {
            return verb + subject + rest;
        }
        if (verb.equals("{R1}") || verb.equals("has")) {
            return "does" + subject + (verb.equals("has") ? " have" : " {R0}") + rest;
        }
        if (verb.matches("[a-z]+[^s]s")) {
            return "does" + subject + " "
                    + verb.replaceFirst("ies$", "ys").replaceFirst("(?:(?<=ss|sh|ch|x|o)e)?s$", "") + rest;
        }
        return verb.matches("[a-z]+ed") ? "has" + subject + " " + verb + rest : null;
    }
}
