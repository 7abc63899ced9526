/**
 * Turns an inspection into the evidence that a caller may see, and loads the state that all isolation domains share. It
 * writes nothing. Uses the platform, the core, {@code service.instance} and {@code service.vpc}.
 */
@NullMarked
package dev.weft.assurance.evidence;

import org.jspecify.annotations.NullMarked;
