/**
 * Time as people state it in English. A date is resolved against the day on which it was said, in UTC, and is kept as exactly as it
 * was said: "last year" is a whole year, and not a day in it.
 */
@NullMarked
package dev.engram.machine.internal.time;

import org.jspecify.annotations.NullMarked;
