package dev.engram.training.internal.english.questions;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import dev.engram.index.Tuple;
import dev.engram.machine.internal.encode.prose.Mood;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.questions.Kind;
import dev.engram.machine.internal.questions.QuestionNetwork;
import dev.engram.machine.internal.questions.RelationWording;
import dev.engram.training.internal.descent.Targets;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.facts.Stated;
import dev.engram.training.internal.english.relations.Catalogue;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The part of the decomposer's loss that is about relations: each word that names one meets a statement of every relation in its batch. */
record RelationLoss(Catalogue catalogue, Everyday text) {
    /** What each wrong relation counts, beside the right one. */
    private static final float RIVAL = 0.15f;
    /** So many names are told by their kind in each batch. */
    private static final int NAMES = 12;

    /** A wording of a relation, and whether its subject is the catalogue's X. */
    private record Said(int block, Pieces text, boolean startsAtX) {}

    NDArray of(Pass pass, LearningQuestions questions, List<QuestionLesson> batch) {
        Map<Long, QuestionLesson.Naming> namings = new TreeMap<>();
        long start = 0;
        for (QuestionLesson lesson : batch) {
            for (Map.Entry<Integer, QuestionLesson.Naming> word : lesson.namings.entrySet()) {
                namings.put(start + word.getKey(), word.getValue());
            }
            start += lesson.question.tokens();
        }
        namings.values().removeIf(naming -> !naming.tells());
        List<Said> said = namings.values().stream()
                .map(QuestionLesson.Naming::block)
                .distinct()
                .flatMap(block -> said(block).stream())
                .sorted(Comparator.comparingInt(one -> one.text().size()))
                .toList();
        LearningQuestions sayings =
                new LearningQuestions(pass, said.stream().map(Said::text).toList());
        long[] cut = {QuestionNetwork.MEANING};
        NDList words = pass.rows(questions.words(), namings.keySet().stream().mapToLong(Long::longValue))
                .split(cut, 1);
        NDList wordings = sayings.wordings().split(cut, 1);
        Targets meanings =
                new Targets(words.get(0).matMul(wordings.get(0).transpose()).add(pass.number(QuestionNetwork.PRIOR)));
        Targets ways = new Targets(words.get(1).matMul(wordings.get(1).transpose()));
        int row = 0;
        for (QuestionLesson.Naming naming : namings.values()) {
            for (int column = 0; column < said.size(); column++) {
                boolean isOwn = said.get(column).block() == naming.block();
                meanings.set(row, column, isOwn ? 1 : 0, isOwn ? 1 : RIVAL);
                float forward = catalogue.blocks().get(naming.block()).symmetric()
                        ? 0.5f
                        : naming.fromX() == said.get(column).startsAtX() ? 1 : 0;
                ways.set(row, column, forward, isOwn ? 1 : 0);
            }
            row++;
        }
        return meanings.loss(pass)
                .add(ways.loss(pass))
                .add(endLoss(pass, sayings, said).add(nameLoss(pass)).mul(pass.number(0.3)));
    }

    private NDArray endLoss(Pass pass, LearningQuestions sayings, List<Said> said) {
        int kinds = Kind.values().length;
        Targets ends = new Targets(sayings.ends());
        for (int row = 0; row < said.size(); row++) {
            Catalogue.Block block = catalogue.blocks().get(said.get(row).block());
            ends.choose(row, 0, Catalogue.coarse(block.kind(said.get(row).startsAtX())));
            ends.choose(row, kinds, Catalogue.coarse(block.kind(!said.get(row).startsAtX())));
        }
        return ends.loss(pass, kinds, 2L * kinds);
    }

    private NDArray nameLoss(Pass pass) {
        List<String> kinds = Stream.generate(() -> text.pick(catalogue.blocks()).kind(text.chance(0.2)))
                .limit(NAMES)
                .toList();
        List<Pieces> names = kinds.stream()
                .map(kind -> new Pieces(catalogue.typical(kind).replaceFirst("^[Tt]he ", "")))
                .toList();
        Targets targets = new Targets(new LearningQuestions(pass, names).ends());
        for (int row = 0; row < NAMES; row++) {
            targets.choose(row, 0, Catalogue.coarse(kinds.get(row)));
        }
        return targets.loss(pass, Kind.values().length);
    }

    private Optional<Said> said(int block) {
        Stated stated = Stated.parse(
                Catalogue.statement(text.pick(catalogue.blocks().get(block).lines("say")), "Xx", "Yy"));
        return stated.facts().stream()
                .filter(fact -> fact.mood() == Mood.ASSERTS
                        && fact.subjects().size() == 1
                        && Stream.concat(fact.subjects().stream(), fact.objects().stream())
                                .sorted()
                                .toList()
                                .equals(List.of("Xx", "Yy")))
                .findFirst()
                .map(fact -> {
                    Tuple tuple = Tuple.of(
                            fact.subjects().get(0),
                            fact.relation(),
                            fact.objects().get(0));
                    RelationWording saying = stated.facts().size() == 1 && text.chance(0.5)
                            ? RelationWording.of(tuple, stated.text())
                            : RelationWording.of(fact.relation());
                    return new Said(
                            block, new Pieces(saying.text()), fact.subjects().contains("Xx"));
                });
    }
}
