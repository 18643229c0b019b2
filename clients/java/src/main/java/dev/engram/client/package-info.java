/** The client of an Engram service. Start at {@link dev.engram.client.EngramClient}. It needs none of the engine. */
@NullMarked
package dev.engram.client;

import org.jspecify.annotations.NullMarked;
