package dev.engram.query.mcp;

import dev.engram.index.EngramException;
import dev.engram.index.Space;
import dev.engram.query.access.Right;
import dev.engram.query.client.SpaceClient;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The spaces that an agent's tools may work on.
 *
 * @param home that of a call which names no user
 * @param refusal why the caller lacks a right on a space, if it does
 */
public record Scope(
        String home, Function<String, SpaceClient> spaces, BiFunction<Right, String, Optional<String>> refusal) {
    Memory open(@Nullable String user, Right needed) {
        String space = user == null ? home : Space.ofUser(user);
        refusal.apply(needed, space).ifPresent(reason -> {
            throw new EngramException(reason);
        });
        return new Memory(spaces.apply(space), Space.userOf(space).orElse(null));
    }
}
