/**
 * Checks a site's settings, database and devices, for {@code weft check} and before each start. It writes nothing. Uses
 * the platform, the core, the domains and {@code service.vpc}, and reaches the drivers only through their interfaces.
 */
@NullMarked
package dev.weft.server.check;

import org.jspecify.annotations.NullMarked;
