package dev.engram.client;

import org.jspecify.annotations.Nullable;

/**
 * A turn of a chat.
 *
 * @param role such as user or assistant; those of the system and of tools are not stored
 * @param name who "I" stands for, if not the user
 */
public record Message(
        String role, @Nullable String content, @Nullable String name) {
    public Message(String role, @Nullable String content) {
        this(role, content, null);
    }
}
