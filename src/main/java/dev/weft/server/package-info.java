/**
 * The server as a whole: how it starts, and the HTTP conventions that hold for every route. No feature uses it.
 */
@NullMarked
package dev.weft.server;

import org.jspecify.annotations.NullMarked;
