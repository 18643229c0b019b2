package dev.engram.training.internal.stories.induction;

import dev.engram.machine.internal.encode.stories.Template;
import java.util.ArrayList;
import java.util.List;

/** The kinds of name that a relation joins. {@code with} is that of a joint subject's second part, if it has one. */
record Signature(int subject, int with, int object) {
    /** A wording of more blanks gives no fact. */
    private static final int MOST_BLANKS = 5;

    static Signature of(ParsedStories parsed, int wording, Template template) {
        return new Signature(
                parsed.kind(wording, template.subject()),
                template.with().isEmpty()
                        ? ParsedStories.NO_KIND
                        : parsed.kind(wording, template.with().get(0)),
                parsed.kind(wording, template.object()));
    }

    /** Every way to make one beginning of a wording's blanks. */
    static List<Template> all(ParsedStories parsed, int wording, int relation) {
        int blanks = parsed.blanks(wording) <= MOST_BLANKS ? parsed.blanks(wording) : 0;
        List<Template> all = new ArrayList<>();
        for (int subject = 0; subject < blanks; subject++) {
            for (int object = 0; object < blanks; object++) {
                for (int with = 0; subject != object && with < blanks; with++) {
                    if (with != object) {
                        all.add(new Template(
                                relation,
                                subject,
                                object,
                                false,
                                with == subject ? List.of() : List.of(with),
                                List.of()));
                    }
                }
            }
        }
        return all;
    }

    /** Those that fit. */
    List<Template> beginnings(ParsedStories parsed, int wording, int relation) {
        return all(parsed, wording, relation).stream()
                .filter(template -> of(parsed, wording, template).equals(this))
                .toList();
    }

    /** What a wording may well state, before the answers have had their say: each that fits, in the order of the text if both orders do. */
    List<Template> guess(ParsedStories parsed, int wording, int relation) {
        return beginnings(parsed, wording, relation).stream()
                .filter(template -> subject != object || !template.subjectLast())
                .filter(template ->
                        subject != with || template.subject() < template.with().get(0))
                .limit(2)
                .toList();
    }

    /** All that a wording may state: nothing, a fact, or two; each begins or ends; an end may be a pronoun, or one of two. */
    List<List<Template>> options(ParsedStories parsed, int wording, int relation) {
        List<Template> beginnings = beginnings(parsed, wording, relation);
        List<Template> singles =
                new ArrayList<>(beginnings.isEmpty() ? withPronouns(parsed, wording, relation) : beginnings);
        singles.addAll(singles.stream().map(Template::ending).toList());
        List<List<Template>> options = new ArrayList<>(List.of(List.of()));
        singles.forEach(template -> options.add(List.of(template)));
        for (int i = 0; i < beginnings.size(); i++) {
            Template one = beginnings.get(i);
            for (Template other : beginnings.subList(i + 1, beginnings.size())) {
                options.addAll(List.of(
                        List.of(one, other),
                        List.of(one.ending(), other),
                        List.of(other.ending(), one),
                        List.of(one.ending(), other.ending())));
                if (one.subject() == other.subject() && one.hasOnlyTwoBlanks()) {
                    options.add(List.of(new Template(
                            relation, one.subject(), one.object(), false, List.of(), List.of(other.object()))));
                }
            }
        }
        return options;
    }

    private List<Template> withPronouns(ParsedStories parsed, int wording, int relation) {
        if (parsed.blanks(wording) != 1 || with != ParsedStories.NO_KIND) {
            return List.of();
        }
        List<Template> templates = new ArrayList<>();
        if (parsed.kind(wording, 0) == object) {
            templates.add(new Template(relation, Template.CONTEXT, 0, false));
        }
        if (parsed.kind(wording, 0) == subject) {
            templates.add(new Template(relation, 0, Template.CONTEXT, false));
        }
        return templates;
    }
}
