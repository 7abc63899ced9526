/**
 * A request's record and timeline, and the interface through which features start flows. Uses {@code access}.
 */
@NullMarked
package dev.weft.core.operation;

import org.jspecify.annotations.NullMarked;
