/**
 * The decomposer of "Learning to Decompose Compound Questions with Reinforcement Learning". An agent deals each word of a
 * question to one of a few parts, and a simple answerer for each part names its relation, or none. It serves given triples, and
 * questions about one name.
 */
@NullMarked
package dev.engram.machine.internal.plan.decomposer;

import org.jspecify.annotations.NullMarked;
