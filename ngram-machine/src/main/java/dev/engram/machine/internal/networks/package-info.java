/**
 * The pretrained networks: which files they are, and how those reach this machine. And running them, and those tuned from them, on ONNX Runtime.
 *
 * <ul>
 *   <li>A file is used only if it has its pinned hash, and is fetched at most once. Nothing else is ever downloaded.
 *   <li>On a processor, a network takes one text a call. In 8 bits its scales come from the whole input, so a text's result
 *       would otherwise depend on the texts beside it.
 *   <li>A network is loaded when it is first needed, and stays for the life of the process. A load that fails is tried
 *       again by the next call.
 * </ul>
 */
@NullMarked
package dev.engram.machine.internal.networks;

import org.jspecify.annotations.NullMarked;
