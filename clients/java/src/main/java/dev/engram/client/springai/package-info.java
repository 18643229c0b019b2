/** The adapter for Spring AI, which the application brings. */
@NullMarked
package dev.engram.client.springai;

import org.jspecify.annotations.NullMarked;
