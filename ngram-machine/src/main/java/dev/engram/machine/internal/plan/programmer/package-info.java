/**
 * The programmer: the Neural Symbolic Machine's sequence-to-sequence network, which writes a question's program token by
 * token. Its memory holds the question's names and each step's result as variables. {@link
 * dev.engram.machine.internal.plan.programmer.CodeAssist} runs each step as soon as it is written, and offers only the tokens
 * that can follow.
 *
 * <p>One logit serves twice. The softmax over the offered tokens is the <em>policy</em>, which learning from rewards
 * samples and improves. A token's own sigmoid is its <em>confidence</em>, which imitation calibrates and answering
 * multiplies. So when code assist rules the right token out, no wrong one inherits its probability.
 */
@NullMarked
package dev.engram.machine.internal.plan.programmer;

import org.jspecify.annotations.NullMarked;
