/**
 * Runs Weft on one machine with an embedded PostgreSQL, simulated devices, a token issuer and a demo site, all on
 * loopback. It may use every other package. Nothing may depend on it, because weft-server.jar leaves it out.
 */
@NullMarked
package dev.weft.sandbox;

import org.jspecify.annotations.NullMarked;
