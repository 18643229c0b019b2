package dev.engram.benchmarks.english;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDArrays;
import ai.djl.ndarray.NDList;
import ai.djl.nn.Activation;
import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.benchmarks.english.everyday.Marked;
import dev.engram.benchmarks.english.everyday.Written;
import dev.engram.machine.internal.clauses.ClauseNetwork;
import dev.engram.machine.internal.clauses.Mood;
import dev.engram.machine.internal.clauses.Range;
import dev.engram.machine.internal.clauses.Reference;
import dev.engram.machine.internal.clauses.Role;
import dev.engram.machine.internal.nn.Losses;
import dev.engram.machine.internal.nn.Pass;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Trains the encoder: clauses from QA-SRL and the model-written text, and details from the answers of SQuAD and QAMR. */
final class EncoderTraining {
    private static final int QA_SRL = 7;
    private static final int SQUAD = 6;
    private static final int QAMR = 2;
    private static final int EVERYDAY = 11;
    private static final int WRITTEN = 1;
    private static final float QAMR_ANSWER_WEIGHT = 0.2f;

    private final Deck<Labels> qaSrl;
    private final Deck<Labels> squad;
    private final Deck<Labels> qamr;
    private final Deck<Labels> written;
    private final Everyday everyday;

    EncoderTraining(List<Labels> qaSrl, Squad squad, List<Qamr.Pair> qamr, long seed) {
        Random random = new Random(seed);
        Map<String, Labels> squadSentences = new LinkedHashMap<>();
        squad.pairs().forEach(pair -> addAnswer(squadSentences, pair.sentence(), pair.question(), pair.answer(), 1));
        Map<String, Labels> qamrSentences = new LinkedHashMap<>();
        qamr.forEach(
                pair -> addAnswer(qamrSentences, pair.sentence(), pair.question(), pair.answer(), QAMR_ANSWER_WEIGHT));
        this.qaSrl = new Deck<>(qaSrl, random);
        this.squad = new Deck<>(List.copyOf(squadSentences.values()), random);
        this.qamr = new Deck<>(List.copyOf(qamrSentences.values()), random);
        this.written =
                new Deck<>(Written.all().stream().map(EncoderTraining::labels).toList(), random);
        this.everyday = new Everyday(seed, Qamr.phrases(qamr));
    }

    /** The loss on one new batch. */
    NDArray loss(Pass pass) {
        List<Labels> batch = Stream.of(
                        Stream.generate(qaSrl::deal).limit(QA_SRL),
                        Stream.generate(squad::deal).limit(SQUAD),
                        Stream.generate(qamr::deal).limit(QAMR),
                        Stream.generate(written::deal).limit(WRITTEN),
                        Stream.generate(this::nextEveryday).limit(EVERYDAY))
                .flatMap(labels -> labels)
                .toList();
        ClauseNetwork network = new ClauseNetwork(
                pass, batch.stream().map(labels -> labels.sentence).toList());
        return markLoss(pass, network, batch)
                .add(roleLoss(pass, network, batch).mul(pass.number(0.3)))
                .add(detailLoss(pass, network, batch))
                .div(pass.number(batch.size()));
    }

    private static NDArray markLoss(Pass pass, ClauseNetwork network, List<Labels> batch) {
        int columns = ClauseNetwork.MARKS;
        float[] targets = new float[network.tokens() * columns];
        float[] known = new float[targets.length];
        for (int i = 0; i < batch.size(); i++) {
            Labels labels = batch.get(i);
            int start = network.start(i) * columns;
            for (int token = 0; labels.complete && token < labels.sentence.tokens(); token++) {
                known[start + token * columns + ClauseNetwork.PREDICATE] = 1;
            }
            for (Labels.Frame frame : labels.frames) {
                targets[start + frame.predicate() * columns + ClauseNetwork.PREDICATE] = 1;
                targets[
                        start
                                + frame.predicate() * columns
                                + ClauseNetwork.MOOD
                                + List.of(Mood.values()).indexOf(frame.mood())] = 1;
            }
            labels.persons.forEach((token, isPerson) -> {
                known[start + token * columns + ClauseNetwork.PERSON] = 0.3f;
                targets[start + token * columns + ClauseNetwork.PERSON] = isPerson ? 1 : 0;
            });
            labels.references.forEach((token, reference) -> targets[
                    start
                            + token * columns
                            + ClauseNetwork.REFERENCE
                            + List.of(Reference.values()).indexOf(reference)] = 1);
        }
        long[] cuts = {ClauseNetwork.MOOD, ClauseNetwork.REFERENCE};
        NDList logits = network.marks().split(cuts, 1);
        NDList wanted = pass.floats(targets, network.tokens(), columns).split(cuts, 1);
        NDArray weights =
                pass.floats(known, network.tokens(), columns).split(cuts, 1).get(0);
        NDArray decisions = Activation.softPlus(logits.get(0))
                .sub(logits.get(0).mul(wanted.get(0)))
                .mul(weights)
                .sum();
        return decisions
                .add(Losses.choice(logits.get(1), wanted.get(1)))
                .add(Losses.choice(logits.get(2), wanted.get(2)).mul(pass.number(0.5)));
    }

    private static NDArray roleLoss(Pass pass, ClauseNetwork network, List<Labels> batch) {
        List<Role> roles = List.of(Role.values());
        NDArray logits = network.roles(batch.stream()
                .map(labels ->
                        labels.frames.stream().map(Labels.Frame::predicate).toList())
                .toList());
        float[] targets = new float[(int) logits.size()];
        int row = 0;
        for (Labels labels : batch) {
            for (Labels.Frame frame : labels.frames) {
                for (int token = 0; token < labels.sentence.tokens(); token++, row++) {
                    if (frame.roles() != null) {
                        targets[row * roles.size() + roles.indexOf(frame.roles().get(token))] = 1;
                    }
                }
            }
        }
        return Losses.choice(logits, pass.floats(targets, row, roles.size()));
    }

    /** Each answer is one choice among its sentence's spans. */
    private static NDArray detailLoss(Pass pass, ClauseNetwork network, List<Labels> batch) {
        int longest = ClauseNetwork.LONGEST_DETAIL;
        NDList logits = network.details()
                .reshape(-1)
                .split(IntStream.range(1, batch.size())
                        .mapToLong(i -> (long) network.start(i) * longest)
                        .toArray());
        NDList losses = new NDList();
        for (int i = 0; i < batch.size(); i++) {
            Labels labels = batch.get(i);
            float[] targets = new float[labels.sentence.tokens() * longest];
            labels.answers.forEach((answer, weight) -> {
                int[] tokens = labels.sentence.touching(answer);
                if (tokens.length > 0 && tokens.length <= longest) {
                    targets[tokens[0] * longest + tokens.length - 1] += weight;
                }
            });
            if (!labels.answers.isEmpty()) {
                losses.add(Losses.choice(logits.get(i), pass.floats(targets, targets.length)));
            }
        }
        return NDArrays.stack(losses).sum();
    }

    private static void addAnswer(
            Map<String, Labels> sentences, String sentence, String question, Range answer, float weight) {
        Labels labels = sentences.computeIfAbsent(sentence, text -> {
            Labels fresh = new Labels(text);
            Grammar.labelPronouns(fresh);
            return fresh;
        });
        labels.answers.merge(answer, weight, Float::sum);
        if (question.startsWith("Who ")) {
            labels.setPerson(answer, true);
        }
    }

    private Labels nextEveryday() {
        Everyday.Statement statement = null;
        while (statement == null) {
            statement = everyday.statement(
                    everyday.scene(),
                    "state",
                    "state",
                    "change",
                    "change",
                    "change",
                    "end",
                    "end",
                    "deny",
                    "maybe",
                    "maybe",
                    "other",
                    "past");
        }
        Labels labels = labels(statement.marked());
        statement.marked().slots().forEach((name, slot) -> {
            if (name.equals("V") || name.equals("S")) {
                labels.answers.put(slot.range(), name.equals("V") ? 0.4f : 0.1f);
            }
        });
        return labels;
    }

    private static Labels labels(Written written) {
        Labels labels = labels(written.marked());
        for (String answer : written.answers().values()) {
            int start = written.marked().text().indexOf(answer);
            if (!answer.isEmpty() && start >= 0) {
                labels.answers.put(new Range(start, start + answer.length()), 0.5f);
            }
        }
        return labels;
    }

    /** A clause's predicate is the first word of its relation that is no auxiliary, or else the first of all. */
    private static Labels labels(Marked marked) {
        Labels labels = new Labels(marked.text());
        labels.complete = true;
        for (Marked.Clause clause : marked.clauses()) {
            List<Integer> all = clause.relation().stream()
                    .flatMapToInt(range -> Arrays.stream(labels.sentence.touching(range)))
                    .boxed()
                    .toList();
            List<Integer> affirmed = all.stream()
                    .filter(token -> !Grammar.negates(labels, token))
                    .toList();
            List<Integer> relation = affirmed.isEmpty() ? all : affirmed;
            relation.stream()
                    .filter(token -> !Grammar.AUXILIARIES.contains(labels.lower(token))
                            && !Grammar.PREPOSITIONS.contains(labels.lower(token)))
                    .findFirst()
                    .or(() -> relation.stream()
                            .filter(token ->
                                    Character.isLetter(labels.lower(token).charAt(0)))
                            .findFirst())
                    .ifPresent(predicate ->
                            labels.addFrame(predicate, clause.mood(), relation, clause.subject(), clause.arguments()));
        }
        for (Marked.Slot pronoun : marked.pronouns()) {
            Arrays.stream(labels.sentence.touching(pronoun.range()))
                    .limit(1)
                    .forEach(token -> labels.references.put(token, pronoun.reference()));
        }
        Grammar.labelPronouns(labels);
        return labels;
    }
}
