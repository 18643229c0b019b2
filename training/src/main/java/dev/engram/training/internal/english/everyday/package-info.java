/**
 * Model-written training text, for what the public data sets lack: negation, guesses, facts that change, and the styles
 * of chat, tickets, logs and documentation. The text itself is in this package's resources.
 */
@NullMarked
package dev.engram.training.internal.english.everyday;

import org.jspecify.annotations.NullMarked;
