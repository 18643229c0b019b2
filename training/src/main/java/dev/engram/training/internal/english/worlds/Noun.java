package dev.engram.training.internal.english.worlds;

/** A noun in both numbers. It is written {@code team}, or {@code person/people} if its plural is not regular. */
record Noun(String one, String many) {
    static Noun parse(String text) {
        String[] forms = text.split("/", -1);
        return new Noun(forms[0], forms.length > 1 ? forms[1] : withS(forms[0]));
    }

    /** A noun's plural, or a verb's third person. */
    static String withS(String word) {
        return word.matches(".*(s|sh|ch|x|go)") ? word + "es" : word.replaceFirst("(?<=[^aeiou])y$", "ie") + "s";
    }

    String in(boolean plural) {
        return plural ? many : one;
    }
}
