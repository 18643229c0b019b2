package dev.engram.machine.internal.plan.tables;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Sense;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.layers.WordVectors;
import dev.engram.machine.internal.plan.rerank.Beam;
import dev.engram.machine.internal.plan.rerank.Candidate;
import dev.engram.machine.internal.plan.rerank.Ranked;
import java.util.List;

/**
 * Says how likely a question's best program is to give the right answer.
 */
public final class AnswerJudge {
    private static final int TRAITS = 30;

    private AnswerJudge() {}

    /** What the judge is shown of one answer. */
    public static final class Case {
        private final float[] traits;

        /** The sum of the vectors of the words that nothing accounts for. */
        private final float[] strangers = new float[WordVectors.WIDTH];

        private final float[] question;

        /**
         * What the judge sees of one question.
         *
         * @param named whether the user said which table
         */
        public Case(List<Beam<Plan>> beams, List<Ranked<Plan>> ranked, boolean named) {
            Candidate<Plan> best = ranked.get(0).candidate();
            Plan plan = best.program();
            Menu menu = plan.menu;
            TableQuestion phrase = menu.phrase;
            long content = phrase.content();
            long unexplained = content & ~plan.explained() & ~menu.topical();
            long strange = unexplained & ~menu.found();
            double agreed = ranked.stream()
                    .filter(other -> other.candidate().answers().equals(best.answers()))
                    .mapToDouble(Ranked::share)
                    .sum();
            double believed = beams.stream()
                    .mapToDouble(beam -> beam.probability(best.answers()))
                    .average()
                    .orElseThrow();
            List<Anchor> anchors =
                    plan.moves.stream().flatMap(move -> move.anchors.stream()).toList();
            List<Anchor> waiting = plan.waiting().stream()
                    .filter(anchor -> (anchor.words() & unexplained) != 0)
                    .toList();
            this.question = phrase.whole();
            this.traits = new FeatureRow(TRAITS)
                    .add(named)
                    .add(agreed)
                    .add(Math.log((agreed + 0.01) / (1.01 - agreed)) / 2)
                    .add(believed)
                    .add(Math.log((believed + 0.002) / (1.002 - believed)) / 2)
                    .add(best.answers().size() > 1)
                    .add(plan.rows.isEmpty())
                    .add(plan.last().verb == Verb.COUNT)
                    .add(plan.last().verb == Verb.HOP)
                    .add(plan.moves.size() == 1)
                    .add(plan.moves.size() / 2.0)
                    .add(Math.log1p(Long.bitCount(strange)))
                    .add(Math.log1p(Long.bitCount(unexplained & menu.named())))
                    .add(Math.log1p(Long.bitCount(menu.found())))
                    .add(menu.found() == 0)
                    .add(Long.bitCount(menu.found()) / (Long.bitCount(content) + 1e-9))
                    .add((content & menu.topical()) != 0)
                    .add((unexplained
                                    & phrase.where(word ->
                                            phrase.spoken().get(word).chars().anyMatch(Character::isDigit)))
                            != 0)
                    .add((strange
                                    & phrase.where(word -> word > 0
                                            && Character.isUpperCase(
                                                    phrase.written(word, word).charAt(0))))
                            != 0)
                    .add(waiting.stream().mapToDouble(Anchor::strength).max().orElse(0))
                    .add(anchors.stream().mapToDouble(Anchor::strength).min().orElse(1))
                    .add(anchors.stream().anyMatch(anchor -> anchor.kind() == Anchor.Kind.WHOLE))
                    .add(anchors.stream()
                            .anyMatch(anchor -> anchor.cover() < 1
                                    && ((anchor.words() << 1 | anchor.words() >>> 1) & strange) != 0))
                    .add((double) plan.moves.stream()
                            .filter(move -> !menu.isCued(move))
                            .count())
                    .add(menu.isCued(plan.last()))
                    .add(3 * menu.likeness())
                    .add(3 * Sense.cosine(question, menu.profile.topicMeaning))
                    .add(3
                            * plan.moves.stream()
                                    .filter(move -> move.column() >= 0 && move.anchors.isEmpty())
                                    .mapToDouble(move -> likeness(menu, move.column()))
                                    .min()
                                    .orElse(0))
                    .add(
                            plan.last().column() < 0
                                    ? 0
                                    : 3 * likeness(menu, plan.last().column()))
                    .add(Math.log(phrase.size()) - 2)
                    .toArray();
            for (int word = 0; word < phrase.size(); word++) {
                for (int i = 0; TableQuestion.has(unexplained, word) && i < strangers.length; i++) {
                    strangers[i] += phrase.vectors().get(word)[i] / 2;
                }
            }
        }

        /** Of a column's name and the likest word. */
        private static double likeness(Menu menu, int column) {
            float[] meaning = menu.profile.headings.get(column).meaning;
            return menu.phrase.vectors().stream()
                    .mapToDouble(word -> Sense.cosine(word, meaning))
                    .max()
                    .orElseThrow();
        }
    }

    static double confidence(Weights weights, Case shown, double offset) {
        try (Pass pass = weights.newPass()) {
            return Activation.sigmoid(logits(pass, List.of(shown), Noise.NONE).add(pass.number(offset)))
                    .toFloatArray()[0];
        }
    }

    /** [cases, 1] */
    public static NDArray logits(Pass pass, List<Case> cases, Noise noise) {
        NDArray traits = pass.matrix(cases.stream().map(one -> one.traits).toList(), TRAITS);
        NDArray known = NDArrays.concat(
                new NDList(
                        traits,
                        noise.project(
                                pass,
                                "sense.strangers",
                                cases.stream().map(one -> one.strangers).toList(),
                                4),
                        noise.project(
                                pass,
                                "sense.question",
                                cases.stream().map(one -> one.question).toList(),
                                2)),
                1);
        return pass.linear(
                "judgement", Activation.relu(pass.linear("hidden", known, 32)).concat(traits, 1), 1, 0.3);
    }
}
