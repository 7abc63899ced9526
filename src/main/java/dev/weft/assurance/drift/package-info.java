/** The periodic sweep, and the repairs that it starts. Uses {@code assurance}, {@code operation} and {@code sync}. */
@NullMarked
package dev.weft.assurance.drift;

import org.jspecify.annotations.NullMarked;
