/**
 * The periodic sweep for drift, and the repairs that it starts. Uses the platform, the core, {@code service.ethernet},
 * {@code service.vpc}, {@code assurance.evidence} and {@code assurance.recovery}.
 */
@NullMarked
package dev.weft.assurance.drift;

import org.jspecify.annotations.NullMarked;
