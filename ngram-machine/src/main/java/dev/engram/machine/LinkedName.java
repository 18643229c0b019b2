package dev.engram.machine;

import java.util.List;

/**
 * A name in a question, and the symbol that it was taken for.
 *
 * @param written as the question has it
 * @param symbol what the program has in its place
 * @param exact false if the symbol is only like the name
 * @param others the symbols that the name fits as well as the one that was taken
 */
public record LinkedName(String written, String symbol, boolean exact, List<String> others) {}
