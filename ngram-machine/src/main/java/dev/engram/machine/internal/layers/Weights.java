package dev.engram.machine.internal.layers;

import ai.djl.Device;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.DataType;
import ai.djl.ndarray.types.Shape;
import dev.engram.machine.internal.networks.Lazy;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A network's named parameters: either learnable and made on first use, or read-only and safe to share by threads. */
public final class Weights implements AutoCloseable {
    private final Device device;
    private final Map<String, NDArray> arrays = new TreeMap<>();
    private final @Nullable Random random;
    private final Lazy<NDManager> manager;
    private volatile boolean isStarted;

    /** @param saved what it holds from the start, if anything */
    private Weights(Device device, @Nullable Random random, byte @Nullable [] saved) {
        this.device = device;
        this.random = random;
        this.manager = new Lazy<>(() -> start(saved));
    }

    public static Weights learnable(long seed) {
        return new Weights(Torch.device(), new Random(seed), null);
    }

    /** Weights that never change, once they have been {@linkplain #put put}. */
    public static Weights fixed(Device device) {
        return new Weights(device, null, null);
    }

    /** Of what {@link #toBytes()} or {@link #toHalfBytes()} wrote. PyTorch is started by their first use, which may never come. */
    public static Weights readOnly(byte[] bytes) {
        return new Weights(Torch.device(), null, bytes);
    }

    private NDManager start(byte @Nullable [] saved) {
        NDManager owner = Torch.newManager(device);
        if (saved != null) {
            try {
                for (NDArray array : NDList.decode(owner, saved)) {
                    arrays.put(array.getName(), array.toType(DataType.FLOAT32, false));
                    if (array.getDataType() != DataType.FLOAT32) {
                        array.close();
                    }
                }
            } catch (RuntimeException e) {
                owner.close();
                throw e;
            }
            // From here on, a result that would leak into these weights' manager is an exception instead.
            owner.cap();
        }
        isStarted = true;
        return owner;
    }

    /** Goes on learning from what {@link #toBytes()} or {@link #toHalfBytes()} wrote. */
    public void restore(byte[] bytes) {
        try (Weights saved = readOnly(bytes)) {
            saved.all()
                    .forEach((name, array) ->
                            put(name, array.toFloatArray(), array.getShape().getShape()));
        }
    }

    /** In the safetensors format. */
    public byte[] toBytes() {
        return new NDList(all().values()).encode(NDList.Encoding.SAFETENSORS);
    }

    /** The same, rounded to 16 bits a value. */
    public byte[] toHalfBytes() {
        try (NDList halves = new NDList()) {
            all().forEach((name, array) -> {
                NDArray half = array.toType(DataType.FLOAT16, true);
                half.setName(name);
                halves.add(half);
            });
            return halves.encode(NDList.Encoding.SAFETENSORS);
        }
    }

    public Pass newPass() {
        return new Pass(this, Torch.newManager(device));
    }

    /** @param spread the standard deviation of the first values */
    NDArray get(String name, double spread, long... dimensions) {
        Shape shape = new Shape(dimensions);
        NDArray array = all().get(name);
        if (array == null && random != null) {
            array = create(name, spread, shape, random);
        }
        if (array == null || !array.getShape().equals(shape)) {
            throw new IllegalStateException("there are no weights named " + name + " of shape " + shape);
        }
        return array;
    }

    public Map<String, NDArray> all() {
        manager.get();
        return arrays;
    }

    private NDArray create(String name, double spread, Shape shape, Random random) {
        float[] values = new float[(int) shape.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) (spread * random.nextGaussian());
        }
        return put(name, values, shape.getShape());
    }

    /** Sets a weight's first values. */
    public NDArray put(String name, float[] values, long... dimensions) {
        NDArray array = manager.get().create(values, new Shape(dimensions));
        array.setName(name);
        array.setRequiresGradient(random != null);
        arrays.put(name, array);
        return array;
    }

    @Override
    public void close() {
        if (isStarted) {
            manager.get().close();
        }
    }
}
