package dev.engram.training.internal.english.questions;

import ai.djl.ndarray.NDArray;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Decomposition;
import dev.engram.machine.internal.questions.Kind;
import dev.engram.machine.internal.questions.QuestionNetwork;
import dev.engram.training.internal.descent.Targets;
import dev.engram.training.internal.english.corpora.Qamr;
import dev.engram.training.internal.english.corpora.RealNames;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.relations.Catalogue;
import dev.engram.training.internal.english.verifier.EverydayLessons;
import dev.engram.training.internal.english.worlds.Generated;
import dev.engram.training.internal.english.worlds.Questions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;

/** Trains the decomposer, on real, model-written and composed questions. */
public final class DecomposerTraining {

    private final Everyday text;
    private final Catalogue catalogue;
    /** One for each question of a batch. */
    private final List<Supplier<QuestionLesson>> sources = new ArrayList<>();

    public DecomposerTraining(Path data, long seed) throws IOException {
        Random random = new Random(seed);
        List<Qamr.Pair> qamr = Qamr.read(data);
        this.text = new Everyday(seed, Qamr.phrases(qamr));
        this.catalogue = new Catalogue(text, RealNames.read(data));
        Compositions compositions = new Compositions(catalogue, text);
        RealQuestions real = new RealQuestions(data, qamr, random);
        Questions worlds = new Questions(text, random);
        EverydayLessons everyday = new EverydayLessons(text);
        LookAlikes lookAlikes = new LookAlikes(text);
        Recollections recollections = new Recollections(text);
        Supplier<Aim> either = () -> text.chance(0.6) ? Aim.BEFORE : Aim.AFTER;
        add(12, compositions::next);
        add(7, new WrittenQuestions(text, catalogue, random)::next);
        add(4, real::simple);
        add(2, real::compound);
        add(
                1,
                () -> text.chance(0.5)
                        ? real.around(compositions.phrase(text.pick(List.of("person", "company", "city")), 1))
                        : lesson(worlds.nextChain()));
        add(1, () -> plain(everyday.what().question(), Aim.WHAT));
        add(1, () -> plain(lookAlikes.what(real.question(), everyday.whether().question()), Aim.WHAT));
        add(
                2,
                () -> plain(
                        text.chance(0.7)
                                ? everyday.whether().question()
                                : lookAlikes.whether(everyday.whether().question()),
                        Aim.WHETHER));
        add(
                2,
                () -> text.chance(0.75)
                        ? recollections.next(either.get())
                        : recollections.around(real.question(), text.expand("@any"), either.get()));
    }

    /** The loss on one new batch. */
    public NDArray loss(Pass pass) {
        List<QuestionLesson> batch = sources.stream()
                .map(Supplier::get)
                .filter(lesson -> lesson.question.tokens() > 0 && lesson.question.tokens() <= Decomposition.LONGEST)
                .sorted(Comparator.comparingInt(lesson -> lesson.question.size()))
                .toList();
        LearningQuestions network = new LearningQuestions(
                pass, batch.stream().map(lesson -> lesson.question).toList());
        return tagLoss(pass, network.tags(), batch)
                .mul(pass.number(0.4))
                .add(kindLoss(pass, network.kinds(), batch))
                .add(new RelationLoss(catalogue, text).of(pass, network, batch))
                .div(pass.number(batch.size()));
    }

    private void add(int count, Supplier<QuestionLesson> source) {
        sources.addAll(Collections.nCopies(count, source));
    }

    private static QuestionLesson lesson(Generated generated) {
        String marked = QuestionLesson.plain(generated.text().replace("«", "(").replace("»", ")"))
                .replace('(', '[')
                .replace(')', ']');
        return new QuestionLesson(marked.replaceAll("\\^(\\S+)", "<$1>"), Aim.WHAT, generated.amount())
                .aboutSomeone(generated.aboutSomeone());
    }

    private static QuestionLesson plain(String question, Aim aim) {
        QuestionLesson lesson = new QuestionLesson(QuestionLesson.plain(question), aim, null);
        if (aim == Aim.WHAT
                && RealQuestions.UNSURE_AIM
                        .matcher(question.replaceFirst("^\\w+|\\bor\\b", ""))
                        .find()
                && !question.contains(" or ")) {
            lesson.aim = null;
        }
        if (lesson.aim == null || question.toLowerCase(Locale.ROOT).contains("how many")) {
            lesson.uses = null;
        }
        return question.contains("'s ") || question.contains(" of ") ? lesson.unsplit() : lesson;
    }

    private NDArray tagLoss(Pass pass, NDArray logits, List<QuestionLesson> batch) {
        Targets targets = new Targets(logits);
        int row = 0;
        for (QuestionLesson lesson : batch) {
            for (int token = 0; token < lesson.question.tokens(); token++, row++) {
                targets.choose(row, 0, lesson.uses == null ? null : lesson.uses.get(token));
                targets.decide(row, QuestionNetwork.INNER, lesson.inner == null ? null : lesson.inner.get(token));
                if (!lesson.namings.isEmpty()) {
                    QuestionLesson.Naming naming = lesson.namings.get(token);
                    targets.decide(row, QuestionNetwork.TELLING, naming != null && naming.tells());
                    targets.choose(
                            row,
                            QuestionNetwork.KIND,
                            naming == null
                                    ? Kind.NONE
                                    : Catalogue.coarse(catalogue
                                            .blocks()
                                            .get(naming.block())
                                            .kind(!naming.fromX())));
                }
            }
        }
        return targets.loss(pass, QuestionNetwork.KIND, QuestionNetwork.INNER);
    }

    private static NDArray kindLoss(Pass pass, NDArray logits, List<QuestionLesson> batch) {
        Targets targets = new Targets(logits);
        for (int row = 0; row < batch.size(); row++) {
            QuestionLesson lesson = batch.get(row);
            targets.choose(row, 0, lesson.aim);
            targets.choose(row, QuestionNetwork.AMOUNT, lesson.amount);
            targets.choose(row, QuestionNetwork.WANTED, lesson.wanted);
            targets.decide(row, QuestionNetwork.SOMEONE, lesson.someone);
            targets.decide(row, QuestionNetwork.COMPOUND, lesson.compound);
        }
        return targets.loss(pass, QuestionNetwork.AMOUNT, QuestionNetwork.WANTED, QuestionNetwork.SOMEONE);
    }
}
