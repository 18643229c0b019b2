package dev.engram.machine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.networks.PinnedFile;
import dev.engram.machine.internal.networks.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModelLineageTest {
    @Test
    void theListedHashesAreThoseOfTheShippedFiles() throws IOException {
        for (String name : Model.SHIPPED) {
            try (InputStream input = Model.class.getResourceAsStream(name + ".model")) {
                byte[] file = input.readAllBytes();
                assertThat(ModelLineage.hashOf(name))
                        .as("A space of the one that %s replaces must find it among ModelLineage.REPLACED", name)
                        .isEqualTo(Sha256.hex(file))
                        .isEqualTo(ModelLineage.hashWhenLoaded(file));
            }
        }
    }

    @Test
    void aModelThatNeedsAnUnknownNetworkIsRefused() {
        byte[] file = ModelFile.create()
                .naming(List.of(new PinnedFile("other/net", "net.onnx", "00", 1)))
                .toBytes();

        assertThatThrownBy(() -> Model.read(file, "next"))
                .hasMessageContaining("networks that this Engram does not know");
    }
}
