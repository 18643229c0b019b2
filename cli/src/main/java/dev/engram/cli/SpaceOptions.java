package dev.engram.cli;

import dev.engram.index.Limits;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.Space;
import dev.engram.query.client.LocalSpace;
import dev.engram.query.client.SpaceClient;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which space of which store a command works on. */
final class SpaceOptions {
    @Mixin
    StoreOptions store = new StoreOptions();

    @Option(names = "--space", paramLabel = "NAME", converter = Name.class, description = "Default: default")
    String name = Space.DEFAULT;

    static final class Name implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            return Main.argument(text, Limits::checkSpaceName);
        }
    }

    /** The store and the space must exist. */
    <T> T use(Function<SpaceClient, T> work) {
        return store.use(
                engram -> {
                    if (engram.space(name).isEmpty()) {
                        throw new NoSuchSpaceException(name);
                    }
                    if (engram.operations().isOutdated(name)) {
                        Terminal.note(
                                "An earlier release encoded this space, so it is searched by words alone. Run: engram upgrade");
                    }
                    return work.apply(new LocalSpace(engram, name));
                },
                remote -> work.apply(new RemoteSpace(remote, name)));
    }
}
