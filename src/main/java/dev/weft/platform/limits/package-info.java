/**
 * The limits on each tenant's calls, CPU time and stored history. Uses {@code platform.security}, {@code platform.http}
 * and {@code platform.net}.
 */
@NullMarked
package dev.weft.platform.limits;

import org.jspecify.annotations.NullMarked;
