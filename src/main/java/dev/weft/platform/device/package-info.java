/**
 * What every driver needs: an HTTP client that verifies TLS, the fence that guards writes, and the splitting of a
 * rejected batch. Uses {@code platform.http} and {@code platform.net}.
 */
@NullMarked
package dev.weft.platform.device;

import org.jspecify.annotations.NullMarked;
