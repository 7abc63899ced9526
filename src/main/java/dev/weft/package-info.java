/**
 * The {@code weft} command, which puts the server and the sandbox together.
 */
@NullMarked
package dev.weft;

import org.jspecify.annotations.NullMarked;
