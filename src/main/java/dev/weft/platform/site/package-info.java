/**
 * The site as its provider declares it: pools, border pairs, reserved ranges and the VRFs that are not tenants'.
 * Uses {@code net}.
 */
@NullMarked
package dev.weft.platform.site;

import org.jspecify.annotations.NullMarked;
