/**
 * How processes that want one store find the one that holds it. The service and the commands use this, and it is no part of the library.
 */
@NullMarked
package dev.engram.index.sharing;

import org.jspecify.annotations.NullMarked;
