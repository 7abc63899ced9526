/**
 * Serves the web console, a set of static files that call the REST API as the signed-in user. Uses only {@code
 * platform.security}.
 */
@NullMarked
package dev.weft.console;

import org.jspecify.annotations.NullMarked;
