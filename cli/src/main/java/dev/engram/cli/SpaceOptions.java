package dev.engram.cli;

import static java.util.Objects.requireNonNull;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Limits;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.index.Space;
import dev.engram.query.client.LocalSpace;
import dev.engram.query.client.SpaceClient;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Which space of which store a command works on. */
final class SpaceOptions {
    @Mixin
    StoreOptions store = new StoreOptions();

    String name = Space.DEFAULT;

    /** Whether the command line chose it. */
    boolean isChosen;

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    @Option(names = "--space", paramLabel = "NAME", converter = Name.class, description = "Default: default")
    void space(String chosen) {
        if (isChosen) {
            throw new ParameterException(requireNonNull(command).commandLine(), "Give either --space or --user.");
        }
        name = chosen;
        isChosen = true;
    }

    @Option(names = "--user", paramLabel = "ID", description = "The space of this user, as the clients name it.")
    void user(String id) {
        try {
            space(Space.ofUser(id));
        } catch (InvalidInputException e) {
            throw new ParameterException(requireNonNull(command).commandLine(), e.getMessage());
        }
    }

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
