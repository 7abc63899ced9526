/**
 * Identifies the caller, and decides what they may do. Uses {@code platform.http}, {@code platform.database} and {@code
 * platform.net}.
 */
@NullMarked
package dev.weft.platform.security;

import org.jspecify.annotations.NullMarked;
