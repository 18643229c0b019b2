package dev.engram.machine;

import dev.engram.index.internal.Internal;
import dev.engram.machine.internal.networks.NetworkFolder;
import dev.engram.machine.internal.networks.PinnedFile;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * The pretrained networks that search and the shipped model {@code english} use. Each is fetched from Hugging Face when
 * it is first needed, unless it is in the folder that {@code ENGRAM_MODELS} names, by default {@code
 * ~/.cache/engram/models}.
 */
@Internal
public final class Networks {
    private Networks() {}

    /**
     * Fetches now all that are missing or damaged, and returns their folder.
     *
     * @param progress hears a line of text now and then
     * @throws EngramException if one cannot be fetched; the message says what to get and where to put it
     */
    public static Path pull(Consumer<String> progress) {
        NetworkFolder folder = new NetworkFolder(System.getenv(), progress);
        PinnedFile.ALL.forEach(folder::require);
        return folder.path();
    }

    /** Says where the notices go of a download that nobody asked for. At first they are logged. */
    @Internal
    public static void tell(Consumer<String> notices) {
        NetworkFolder.tell(notices);
    }
}
