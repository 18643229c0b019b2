/** What the learners share. */
@NullMarked
package dev.engram.training;

import org.jspecify.annotations.NullMarked;
