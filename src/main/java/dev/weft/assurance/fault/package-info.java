/**
 * Faults of switches, links and BGP sessions: detects them, works out who is affected, and tracks them until they
 * recover. Uses the platform, the core, {@code domain.ethernet}, {@code service.ethernet}, {@code service.vpc} and
 * {@code assurance.drift}.
 */
@NullMarked
package dev.weft.assurance.fault;

import org.jspecify.annotations.NullMarked;
