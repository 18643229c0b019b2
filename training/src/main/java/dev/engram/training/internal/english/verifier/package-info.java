/** What teaches the verifier: its network in a form that can learn, its lessons, and those of them that are written out. */
@NullMarked
package dev.engram.training.internal.english.verifier;

import org.jspecify.annotations.NullMarked;
