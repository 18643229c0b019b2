/** The adapter for LangChain4j, which the application brings. */
@NullMarked
package dev.engram.client.langchain4j;

import org.jspecify.annotations.NullMarked;
