/**
 * Checks a site against itself, its database and its devices, for {@code weft check} and for each start. It writes
 * nothing. Uses {@code settings} and the drivers' interfaces; only {@code server} uses it.
 */
@NullMarked
package dev.weft.server.check;

import org.jspecify.annotations.NullMarked;
