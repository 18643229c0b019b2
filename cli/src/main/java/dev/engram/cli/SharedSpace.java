package dev.engram.cli;

import dev.engram.machine.Model;
import dev.engram.query.client.LocalSpace;
import dev.engram.query.client.SpaceClient;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A space for a process that stays for long. Each call is a use of its own, so the store can change hands between two. */
final class SharedSpace implements InvocationHandler {
    private final SharedStore store;
    private final String name;
    private final @Nullable Model model;
    private final boolean writes;

    /** It is kept for the position of its last write. */
    private @Nullable RemoteSpace served;

    private boolean bound;

    /** @param model the one that the space must have, if any */
    SharedSpace(SharedStore store, String name, @Nullable Model model, boolean writes) {
        this.store = store;
        this.name = name;
        this.model = model;
        this.writes = writes;
    }

    /** For one thread. */
    SpaceClient client() {
        return (SpaceClient)
                Proxy.newProxyInstance(SpaceClient.class.getClassLoader(), new Class<?>[] {SpaceClient.class}, this);
    }

    /** Fails as a call would if the store cannot be used, or the space has another model. */
    void check() {
        use(space -> true);
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
        return use(space -> {
            try {
                return method.invoke(space, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
            } catch (IllegalAccessException e) {
                throw new LinkageError(method + " is public", e);
            }
        });
    }

    private <T> T use(Function<SpaceClient, T> work) {
        return store.use(
                engram -> {
                    if (model != null && !bound) {
                        ModelOption.refuseIfBoundToAnother(engram, name, model);
                        if (writes) {
                            engram.createSpace(name);
                        }
                        bound = true;
                    }
                    return work.apply(new LocalSpace(engram, name));
                },
                remote -> {
                    if (served == null) {
                        served = new RemoteSpace(remote, name);
                    }
                    if (model != null && !bound && writes) {
                        served.create(model);
                        bound = true;
                    }
                    return work.apply(served);
                });
    }
}
