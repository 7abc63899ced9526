/** The limits on each tenant's calls, processor time and stored history. */
@NullMarked
package dev.weft.platform.limits;

import org.jspecify.annotations.NullMarked;
