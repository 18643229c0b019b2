package dev.engram.training.internal.stories.tweak;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.encode.stories.Meaning;
import dev.engram.machine.internal.encode.stories.Schema;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.model.Wording;
import dev.engram.training.internal.stories.corpus.Corpus;
import dev.engram.training.internal.stories.corpus.StoryLesson;
import dev.engram.training.internal.stories.corpus.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A corpus with every text taken apart into its wording and its names, so that a structure can encode it quickly. */
final class ParsedCorpus {
    private final Corpus corpus;
    private final List<Wording> wordings = new ArrayList<>();
    private final List<List<Symbol>> fillers = new ArrayList<>();
    private final List<Set<Symbol>> answers = new ArrayList<>();
    private final NavigableMap<Wording, List<StoryLesson>> byQuestion = new TreeMap<>();
    private final NavigableMap<Wording, List<StoryLesson>> bySentence = new TreeMap<>();

    /** @param schema gives the aliases */
    ParsedCorpus(Corpus corpus, Names names, Schema schema) {
        this.corpus = corpus;
        for (Text text : corpus.texts()) {
            wordings.add(names.wording(text));
            fillers.add(names.in(text).stream()
                    .map(Symbol::of)
                    .map(schema::canonical)
                    .toList());
        }
        for (StoryLesson lesson : corpus.lessons()) {
            answers.add(lesson.answers().stream()
                    .map(Symbol::of)
                    .map(schema::canonical)
                    .collect(Collectors.toSet()));
            byQuestion
                    .computeIfAbsent(wording(lesson.question()), key -> new ArrayList<>())
                    .add(lesson);
            Set<Wording> seen = new HashSet<>();
            for (Text sentence : lesson.story()) {
                if (seen.add(wording(sentence))) {
                    bySentence
                            .computeIfAbsent(wording(sentence), key -> new ArrayList<>())
                            .add(lesson);
                }
            }
        }
    }

    List<StoryLesson> lessons() {
        return corpus.lessons();
    }

    /** For each wording, the lessons that ask it. */
    Map<Wording, List<StoryLesson>> byQuestion() {
        return byQuestion;
    }

    /** For each wording, the lessons whose stories have it. */
    Map<Wording, List<StoryLesson>> bySentence() {
        return bySentence;
    }

    Wording wording(Text text) {
        return wordings.get(text.id());
    }

    List<Symbol> names(Text text) {
        return fillers.get(text.id());
    }

    Set<Symbol> answers(StoryLesson lesson) {
        return answers.get(lesson.id());
    }

    FactTable encode(StoryLesson lesson, Function<Wording, Meaning> meanings, List<Symbol> relations) {
        FactTable facts = new FactTable();
        Symbol context = null;
        for (Text sentence : lesson.story()) {
            Meaning meaning = meanings.apply(wording(sentence));
            meaning.facts(names(sentence), context, relations, 1).forEach(facts::add);
            context = meaning.topic(names(sentence), context);
        }
        return facts;
    }
}
