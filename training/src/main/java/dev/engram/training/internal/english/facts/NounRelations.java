package dev.engram.training.internal.english.facts;

import dev.engram.machine.internal.encode.prose.Mood;
import dev.engram.training.internal.english.corpora.Qamr;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds relations in nouns among QAMR's questions: "Who is the mayor of Elm?" and its answer give (Elm, mayor, Ada). */
final class NounRelations {
    private static final String ASKING = "(?i:(?<asking>who|what) (?:is|was|are|were) )";
    private static final String NOUN = "(?<noun>\\p{L}+(?: \\p{Ll}+)?)";
    private static final String OWNER = "(?:the )?(?<owner>\\p{Lu}[\\p{L}.]*(?: \\p{Lu}[\\p{L}.]*)*)";
    private static final List<Pattern> FORMS = List.of(
            Pattern.compile(ASKING + "(?:the|an?) " + NOUN + " (?:of|for|at) " + OWNER + " ?\\?"),
            Pattern.compile(ASKING + OWNER + " ?'s " + NOUN + " ?\\?"));

    private NounRelations() {}

    static List<Labels> in(List<Qamr.Pair> pairs) {
        return pairs.stream()
                .flatMap(pair -> FORMS.stream()
                        .map(form -> form.matcher(pair.question()))
                        .filter(Matcher::matches)
                        .map(asked -> labels(pair, asked)))
                .filter(labels -> !labels.frames.isEmpty())
                .toList();
    }

    private static Labels labels(Qamr.Pair pair, Matcher asked) {
        String answer = pair.answer().of(pair.sentence());
        Labels labels = new Labels(pair.sentence());
        if (!answer.contains(asked.group("noun"))
                && !answer.contains(asked.group("owner"))
                && answer.split(" ", -1).length <= 4) {
            new Stated.Fact(
                            Mood.ASSERTS,
                            List.of(asked.group("owner")),
                            asked.group("noun"),
                            List.of(answer),
                            List.of())
                    .addTo(labels);
            labels.setPerson(pair.answer(), asked.group("asking").equalsIgnoreCase("who"));
        }
        return labels;
    }
}
