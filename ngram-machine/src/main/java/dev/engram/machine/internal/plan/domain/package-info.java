/**
 * The programmer of a domain that was taught from documents. It scores each span of a question as the name, and maps the rest, the
 * <em>frame</em>, to one hop.
 *
 * <p>An answer's confidence is the product of those two choices and its fact's probability.
 */
@NullMarked
package dev.engram.machine.internal.plan.domain;

import org.jspecify.annotations.NullMarked;
