/**
 * The {@code serve} and {@code check} commands, the server's start-up, and the HTTP conventions that apply to every
 * route. It may use every layer below it, and no feature uses it.
 */
@NullMarked
package dev.weft.server;

import org.jspecify.annotations.NullMarked;
