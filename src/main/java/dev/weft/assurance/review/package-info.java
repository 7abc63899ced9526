/** The review of configuration that Weft does not understand. Uses the platform and {@code core.isolation}. */
@NullMarked
package dev.weft.assurance.review;

import org.jspecify.annotations.NullMarked;
