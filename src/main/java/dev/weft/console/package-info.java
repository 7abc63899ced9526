/** Serves the web console: static files, which call the REST API as whoever has signed in. Uses {@code access} alone. */
@NullMarked
package dev.weft.console;

import org.jspecify.annotations.NullMarked;
