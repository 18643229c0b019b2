package dev.engram.machine.internal.table;

import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.nn.Lots;
import dev.engram.machine.internal.nn.Vocabulary;
import dev.engram.machine.internal.nn.Weights;
import dev.engram.machine.internal.rerank.Beam;
import dev.engram.machine.internal.rerank.Candidate;
import dev.engram.machine.internal.rerank.Ranked;
import dev.engram.machine.internal.rerank.Reranker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The policies of a model, its reranker and its judge. Safe for many threads. */
public final class Panel implements AutoCloseable {
    /** The entries of a model file all start so. */
    public static final String PREFIX = "tables/";

    /** How many policies there are. */
    public static final String MEMBERS = PREFIX + "members.json";

    /** What is added to the judge's logit when the user has named no table. It may be left out. */
    public static final String OFFSET = PREFIX + "offset.json";

    static final String RERANKER = PREFIX + "reranker";
    static final String JUDGE = PREFIX + "judge.safetensors";

    private static final int AT_ONCE = 32;

    private final List<Weights> members = new ArrayList<>();
    private final Vocabulary vocabulary;
    private final Reranker reranker;
    private final Weights judge;
    private final double offset;

    /** What it makes of one question about one table. */
    record Finding(Ranked<Plan> best, double confidence) {}

    /**
     * The answers that each way of choosing gives to one question.
     *
     * @param plain by each policy's most probable program
     * @param reranked by each policy's beam, reranked
     * @param together by all beams, reranked
     */
    public record Answers(List<List<String>> plain, List<List<String>> reranked, List<String> together) {}

    public Panel(ModelFile file) throws IOException {
        for (int i = 0; i < file.get(MEMBERS, Integer.class); i++) {
            members.add(Weights.readOnly(file.part(member(i)).weights()));
        }
        this.vocabulary = new Vocabulary(file.part(member(0)).vocabulary());
        this.reranker = new Reranker(file.part(RERANKER));
        this.judge = Weights.readOnly(file.bytes(JUDGE));
        this.offset = file.has(OFFSET) ? file.get(OFFSET, Double.class) : 0;
    }

    static String member(int number) {
        return PREFIX + "policy" + number;
    }

    /** Null if the question has no words, or no program has an answer. */
    @Nullable
    Finding consider(Menu menu, boolean named) {
        if (menu.phrase.size() == 0) {
            return null;
        }
        List<Beam<Plan>> beams = beams(List.of(menu)).get(0);
        List<Ranked<Plan>> ranked = reranker.rank(beams);
        return ranked.isEmpty()
                ? null
                : new Finding(
                        ranked.get(0),
                        Judge.confidence(judge, new Judge.Case(beams, ranked, named), named ? 0 : offset));
    }

    /** For measuring what the reranker and the ensemble add. */
    public List<Answers> compare(List<Menu> menus) {
        return Lots.of(menus, AT_ONCE).parallelStream()
                .flatMap(lot -> beams(lot).stream())
                .map(beams -> new Answers(
                        beams.stream().map(beam -> first(beam.candidates())).toList(),
                        beams.stream().map(beam -> best(List.of(beam))).toList(),
                        best(beams)))
                .toList();
    }

    private List<String> best(List<Beam<Plan>> beams) {
        return first(reranker.rank(beams).stream().map(Ranked::candidate).toList());
    }

    private static List<String> first(List<Candidate<Plan>> candidates) {
        return candidates.isEmpty() ? List.of() : candidates.get(0).answers();
    }

    /** For each question, each policy's beam. A plan is run once for all of them. */
    private List<List<Beam<Plan>>> beams(List<Menu> menus) {
        List<Map<Long, Plan>> known =
                menus.stream().<Map<Long, Plan>>map(menu -> new HashMap<>()).toList();
        List<List<Beam<Plan>>> byMember = members.stream()
                .map(weights -> Beams.write(weights, vocabulary, menus, known))
                .toList();
        return IntStream.range(0, menus.size())
                .mapToObj(i -> byMember.stream().map(beams -> beams.get(i)).toList())
                .toList();
    }

    @Override
    public void close() {
        members.forEach(Weights::close);
        reranker.close();
        judge.close();
    }
}
