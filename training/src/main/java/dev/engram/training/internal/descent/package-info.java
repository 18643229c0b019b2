/**
 * How everything learns. {@code Descent} is the one loop for networks, {@code Mapo} the one objective for programs that are rewarded, and
 * {@code LinearDescent} fits the small models whose weights have names and must keep their signs.
 *
 * <p>Nothing here knows what is being learned.
 */
@NullMarked
package dev.engram.training.internal.descent;

import org.jspecify.annotations.NullMarked;
