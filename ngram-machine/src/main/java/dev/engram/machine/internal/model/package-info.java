/** What all skills share: the {@link dev.engram.machine.internal.model.Skill} itself, what it reads and gives, and the model file. */
@NullMarked
package dev.engram.machine.internal.model;

import org.jspecify.annotations.NullMarked;
