package dev.engram.machine.internal.networks;

import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.engram.index.EngramException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;

/** A network on ONNX Runtime. A text is a map of its inputs, and its result a list of its outputs. Safe for many threads. */
public final class OnnxNetwork implements AutoCloseable {
    /** The input that is a vector for each piece. */
    public static final String VECTORS = "vectors";

    /** One text gains nothing from more threads. */
    private static final int SPREAD = Math.min(4, Runtime.getRuntime().availableProcessors());

    /** How many calls of any network are in progress. */
    private static final AtomicInteger CALLS = new AtomicInteger();

    /** Gives the graph's file. What it writes to the folder is removed once the graph is loaded. */
    interface Source {
        Path graph(Backend backend, Path folder) throws IOException;
    }

    /** A call's result is the same with any number of threads. */
    private record Setup(Backend backend, int threads) {}

    private final Source source;
    private final Map<Setup, OrtSession> sessions = new ConcurrentHashMap<>();

    OnnxNetwork(Source source) {
        this.source = source;
    }

    /** Of a function that adds the steps to a graph, and returns its outputs. */
    public static OnnxNetwork of(Function<Graph, List<String>> outputs) {
        return new OnnxNetwork((backend, folder) -> {
            Graph graph = new Graph(backend.isHalf(), folder);
            return graph.build(outputs.apply(graph));
        });
    }

    /** One text, on this thread's processor. */
    public List<float[]> run(Map<String, Tensor> text) {
        return call(new Setup(Backend.CPU, 1), List.of(text)).get(0);
    }

    /** For ingest: on this thread alone, and after what has {@link Precedence}. */
    public List<List<float[]>> run(Backend backend, List<Map<String, Tensor>> texts) {
        return inBatches(backend, texts, batch -> Precedence.SHARED.giveWay(() -> call(new Setup(backend, 1), batch)));
    }

    private static List<List<float[]>> inBatches(
            Backend backend,
            List<Map<String, Tensor>> texts,
            Function<List<Map<String, Tensor>>, List<List<float[]>>> call) {
        Map<Object, List<Integer>> batches = IntStream.range(0, texts.size())
                .boxed()
                .collect(Collectors.groupingBy(i -> backend.isHalf() ? shapes(texts.get(i)) : i));
        Map<Integer, List<float[]>> results = new TreeMap<>();
        for (List<Integer> batch : batches.values()) {
            Iterator<List<float[]>> own =
                    call.apply(batch.stream().map(texts::get).toList()).iterator();
            batch.forEach(i -> results.put(i, own.next()));
        }
        return List.copyOf(results.values());
    }

    /** For texts that somebody waits for. While no other call is in progress, several processors share each. */
    List<List<float[]>> runAtOnce(Backend backend, List<Map<String, Tensor>> texts) {
        return backend.isHalf()
                ? inBatches(backend, texts, batch -> call(new Setup(backend, 1), batch))
                : texts.stream()
                        .map(text -> call(new Setup(backend, CALLS.get() == 0 ? SPREAD : 1), List.of(text))
                                .get(0))
                        .toList();
    }

    /** Likewise, for a narrow network, whose steps are too small to share well. Each processor takes whole texts, and they share only an odd one. */
    List<List<float[]>> runSideBySide(Backend backend, List<Map<String, Tensor>> texts) {
        int whole = backend.isHalf() ? 0 : texts.size() - (texts.size() % SPREAD == 1 ? 1 : 0);
        List<List<float[]>> results = new ArrayList<>(Teamwork.map(texts.subList(0, whole), this::run));
        results.addAll(runAtOnce(backend, texts.subList(whole, texts.size())));
        return results;
    }

    /** No call may be in progress. */
    @Override
    public void close() {
        try {
            for (OrtSession session : sessions.values()) {
                session.close();
            }
        } catch (OrtException e) {
            throw failure(e);
        } finally {
            sessions.clear();
        }
    }

    private static Map<String, List<Long>> shapes(Map<String, Tensor> text) {
        return text.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, input -> input.getValue().otherAxes()));
    }

    private List<List<float[]>> call(Setup setup, List<Map<String, Tensor>> texts) {
        OrtSession session = sessions.computeIfAbsent(setup, this::open);
        Map<String, OnnxTensor> inputs = new HashMap<>();
        CALLS.incrementAndGet();
        try {
            for (String name : texts.get(0).keySet()) {
                inputs.put(
                        name,
                        Tensor.stack(texts.stream()
                                .map(text -> requireNonNull(text.get(name)))
                                .toList()));
            }
            try (OrtSession.Result outputs = session.run(inputs)) {
                return unstack(
                        outputs,
                        texts.stream()
                                .mapToLong(
                                        text -> text.values().iterator().next().height())
                                .toArray());
            }
        } catch (OrtException e) {
            throw failure(e);
        } finally {
            CALLS.decrementAndGet();
            inputs.values().forEach(OnnxTensor::close);
        }
    }

    private static List<List<float[]>> unstack(OrtSession.Result outputs, long[] heights) {
        List<FloatBuffer> stacks = IntStream.range(0, outputs.size())
                .mapToObj(i -> ((OnnxTensor) outputs.get(i)).getFloatBuffer())
                .toList();
        long all = LongStream.of(heights).sum();
        List<List<float[]>> results = new ArrayList<>();
        for (long height : heights) {
            List<float[]> own = new ArrayList<>();
            for (FloatBuffer stack : stacks) {
                float[] values = new float[(int) (stack.limit() / all * height)];
                stack.get(values);
                own.add(values);
            }
            results.add(own);
        }
        return results;
    }

    private OrtSession open(Setup setup) {
        OptionalInt gpu = setup.backend().gpu();
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            OrtEnvironment.getEnvironment().setTelemetry(false);
            options.setInterOpNumThreads(1);
            options.setIntraOpNumThreads(setup.threads());
            // Or the helping threads would keep their processors busy between calls.
            options.addConfigEntry("session.force_spinning_stop", "1");
            // Or it would keep a plan of its memory for each length of text.
            options.setMemoryPatternOptimization(false);
            // Or each network would keep for itself the most that it has ever needed.
            options.setCPUArenaAllocator(false);
            if (gpu.isPresent()) {
                options.addCUDA(gpu.getAsInt());
            }

            // A matrix takes nine times its size of the heap while it is rounded, so one graph is made at a time.
            synchronized (OnnxNetwork.class) {
                Path folder = Files.createTempDirectory("engram-");
                try {
                    return OrtEnvironment.getEnvironment()
                            .createSession(source.graph(setup.backend(), folder).toString(), options);
                } finally {
                    // Windows keeps a file that is still mapped.
                    try (Stream<Path> files = Files.list(folder)) {
                        IOUtils.deleteFilesIgnoringExceptions(
                                Stream.concat(files, Stream.of(folder)).toList());
                    }
                }
            }
        } catch (IOException | UncheckedIOException | OrtException | LinkageError e) {
            throw new EngramException(
                    "ONNX Runtime cannot start (" + Objects.requireNonNullElse(e.getCause(), e) + "). It needs "
                            + (gpu.isPresent() ? "CUDA 12, cuDNN 9 and " : "")
                            + "a temporary folder to unpack to, which -Djava.io.tmpdir can name.",
                    e);
        }
    }

    private static EngramException failure(OrtException cause) {
        return new EngramException("A network failed: " + cause.getMessage(), cause);
    }
}
