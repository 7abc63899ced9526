/**
 * Weft on one machine: an embedded PostgreSQL, simulated devices, a token issuer and a demo site, all on loopback.
 * Only the {@code weft} command depends on it.
 */
@NullMarked
package dev.weft.sandbox;

import org.jspecify.annotations.NullMarked;
