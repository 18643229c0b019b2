package dev.engram.training.internal.english.search;

import dev.engram.index.internal.passages.SearchWords;
import dev.engram.index.internal.passages.Sought;
import dev.engram.machine.internal.networks.Embedder;
import dev.engram.machine.internal.networks.PieceTokenizer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.util.VectorUtil;

/**
 * Makes the {@link SoftLists}. Each whole word of MiniLM's vocabulary goes through the network alone. Without their mean,
 * which all share, the vectors' cosines say which words mean alike. A term stands for all the words that stem to it.
 */
public final class SoftListBuilder {
    private static final int NEIGHBOURS = 16;
    private static final int VOCABULARY = 30_522;

    private SoftListBuilder() {}

    public static SortedMap<String, List<Sought.Term>> build() {
        List<String> words = IntStream.range(0, VOCABULARY)
                .mapToObj(PieceTokenizer::spell)
                .filter(word -> word.matches("[a-z]{2,}")
                        && !SearchWords.of(word).get(0).slight())
                .toList();
        return nearest(
                words,
                words.parallelStream()
                        .map(word -> VectorUtil.l2normalize(Embedder.states(word)))
                        .toList(),
                NEIGHBOURS);
    }

    static SortedMap<String, List<Sought.Term>> nearest(List<String> words, List<float[]> vectors, int count) {
        float[] mean = new float[vectors.get(0).length];
        vectors.forEach(vector -> add(vector, 1f / vectors.size(), mean));
        SortedMap<String, float[]> terms = new TreeMap<>();
        for (int i = 0; i < words.size(); i++) {
            float[] sum = terms.computeIfAbsent(
                    SearchWords.of(words.get(i)).get(0).parts().get(0), term -> new float[mean.length]);
            add(vectors.get(i), 1, sum);
            add(mean, -1, sum);
        }
        terms.values().forEach(VectorUtil::l2normalize);
        List<Map.Entry<String, float[]>> all = List.copyOf(terms.entrySet());
        return new TreeMap<>(
                all.parallelStream().collect(Collectors.toMap(Map.Entry::getKey, term -> near(term, all, count))));
    }

    private static List<Sought.Term> near(
            Map.Entry<String, float[]> term, List<Map.Entry<String, float[]>> all, int count) {
        Comparator<Sought.Term> weakestFirst =
                Comparator.comparingDouble(Sought.Term::strength).thenComparing(Sought.Term::text);
        PriorityQueue<Sought.Term> best = new PriorityQueue<>(weakestFirst);
        for (Map.Entry<String, float[]> other : all) {
            float cosine = VectorUtil.dotProduct(term.getValue(), other.getValue());
            if ((best.size() < count || cosine > best.element().strength())
                    && !other.getKey().equals(term.getKey())) {
                best.add(new Sought.Term(other.getKey(), cosine));
                if (best.size() > count) {
                    best.remove();
                }
            }
        }
        return best.stream().sorted(weakestFirst.reversed()).toList();
    }

    private static void add(float[] vector, float times, float[] sum) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += times * vector[i];
        }
    }
}
