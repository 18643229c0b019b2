package dev.engram.machine.internal.read;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.passages.PassageSource;
import dev.engram.machine.internal.chains.Names;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.program.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The other names that sentences have given to the things that one question names. */
final class Aliases {
    /** So many wordings of the question are searched for, besides its own. */
    private static final int MOST = 3;

    /** @param other the other name, resting on the sentences that give it */
    private record Alias(String asked, Value other) {
        Pattern pattern() {
            return whole(other.symbol().text());
        }

        /** The sentence that gives the name has both, and stays as it is. */
        boolean appliesTo(String text) {
            return pattern().matcher(text).find()
                    && !whole(asked)
                            .matcher(pattern().matcher(text).replaceAll(""))
                            .find()
                    && !(whole(asked).matcher(text).find()
                            && pattern().matcher(asked).find());
        }
    }

    private final Names names;
    private final List<Symbol> asked = new ArrayList<>();
    private final String question;
    private final List<Alias> all = new ArrayList<>();

    Aliases(Names names, String question) {
        this.names = names;
        this.question = question;
        for (Range name : names.in(question)) {
            asked.add(Symbol.of(name.of(question)));
            names.stated(Symbol.of(name.of(question))).stream()
                    .filter(other -> !question.toLowerCase(Locale.ROOT)
                                    .contains(other.symbol().key())
                            || name.of(question)
                                    .toLowerCase(Locale.ROOT)
                                    .contains(other.symbol().key()))
                    .forEach(other -> all.add(new Alias(name.of(question), other)));
        }
    }

    /** The question with one of those names in it. */
    Stream<String> questions() {
        return all.stream()
                .limit(MOST)
                .map(alias ->
                        question.replace(alias.asked(), alias.other().symbol().text()));
    }

    /** A text with the question's names in the place of the others. The networks would take a name that only looks alike for the same, so it goes. */
    String renamed(String text) {
        String renamed = text;
        for (Range stranger : names.strangersTo(asked, text)) {
            renamed = whole(stranger.of(text)).matcher(renamed).replaceAll("someone else");
        }
        for (Alias alias : all) {
            renamed = alias.appliesTo(renamed)
                    ? alias.pattern().matcher(renamed).replaceAll(Matcher.quoteReplacement(alias.asked()))
                    : renamed;
        }
        return renamed;
    }

    /** A value that was found in a sentence, with the evidence for the other names that this or its setting has. */
    Value vouched(Value value, Excerpt excerpt) {
        PassageSource source = excerpt.source();
        String text = Premise.of(
                PassageSource.path(source.title(), source.headings()), "", source.speaker(), excerpt.wording());
        return all.stream()
                .filter(alias -> alias.appliesTo(text))
                .map(Alias::other)
                .reduce(value, Value::supportedBy);
    }

    /** Beside a further capital, a short name is part of someone else's: "Kit Harlow" is not the Kit who is Katherine Moll. */
    private static Pattern whole(String name) {
        return Pattern.compile("(?<![\\p{L}\\p{N}-])" + Pattern.quote(name) + "(?![\\p{L}\\p{N}-]| \\p{Lu}\\p{Ll})");
    }
}
