package dev.engram.machine;

import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.internal.Internal;
import dev.engram.machine.internal.networks.Backend;
import java.util.OptionalInt;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where the networks run. It is the CPU until {@link #use} says otherwise. A model's file is the same on any.
 */
@Internal
public final class Hardware {
    private static final Pattern CUDA = Pattern.compile("cuda(?::(\\d{1,3}))?");

    private Hardware() {}

    /**
     * Chooses the device for the models that this process loads or trains from now on.
     *
     * @param choice {@code cpu}, {@code cuda}, {@code cuda:N}, or {@code auto} for the first GPU if there is one
     * @return the device that it took: {@code cpu} or {@code cuda:N}
     * @throws EngramException if that GPU is not there
     */
    public static String use(String choice) {
        OptionalInt gpu = choose(choice, Backend::gpus);
        Backend.use(Backend.on(gpu));
        return gpu.isPresent() ? "cuda:" + gpu.getAsInt() : "cpu";
    }

    /** Returns a choice if it has one of the forms that {@link #use} takes. */
    public static String check(String choice) {
        if (!choice.equals("auto")
                && !choice.equals("cpu")
                && !CUDA.matcher(choice).matches()) {
            throw new InvalidInputException("A device is auto, cpu, cuda or cuda:N, and not \"" + choice + "\".");
        }
        return choice;
    }

    static OptionalInt choose(String choice, IntSupplier gpus) {
        Matcher cuda = CUDA.matcher(check(choice));
        if (!cuda.matches()) {
            return choice.equals("auto") && gpus.getAsInt() > 0 ? OptionalInt.of(0) : OptionalInt.empty();
        }
        int wanted = cuda.group(1) == null ? 0 : Integer.parseInt(cuda.group(1));
        int count = gpus.getAsInt();
        if (count == 0) {
            throw new EngramException("There is no CUDA device to use. That takes an NVIDIA GPU, its driver and CUDA's"
                    + " runtime, and an Engram built with -Pcuda. Or choose the device cpu.");
        }
        if (wanted >= count) {
            throw new EngramException("There is no device cuda:" + wanted + ". The last is cuda:" + (count - 1) + ".");
        }
        return OptionalInt.of(wanted);
    }
}
