package dev.engram.cli;

import dev.engram.index.InvalidInputException;
import dev.engram.query.client.Ages;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "expire",
        description = "Delete a space's documents as they pass an age, or show that age.",
        footer = Main.EXAMPLE + "expire --space chat 90d")
final class ExpireCommand implements Runnable {
    @Mixin
    SpaceOptions space = new SpaceOptions();

    @Parameters(
            arity = "0..1",
            paramLabel = "AGE",
            description = "Such as 30d, 12h or 5m; or never. What is older already is deleted now.")
    @Nullable
    String age;

    @Override
    public void run() {
        Duration wanted;
        try {
            wanted = age == null || age.equals("never") ? null : Ages.read(age);
        } catch (InvalidInputException e) {
            throw new WrongUsageException(String.valueOf(e.getMessage()));
        }
        Optional<Duration> now = space.use(client -> {
            if (age != null) {
                client.expireAfter(wanted);
            }
            return client.expiry();
        });
        Terminal.print(now.map(most -> "Documents expire after " + Ages.write(most) + ".")
                .orElse("Documents never expire."));
    }
}
