package dev.engram.training.internal.domain;

/** A lesson, and the channel of the relation that it was found to ask for. */
record Solved(DomainLesson lesson, int channel) {}
