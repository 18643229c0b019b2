/** One space as commands and MCP tools use it, whether it is in this process or behind a service, and its replies as text. */
@NullMarked
package dev.engram.query.client;

import org.jspecify.annotations.NullMarked;
