/**
 * The site as its provider declares it: pools, border pairs, reserved ranges and the provider's own VRFs. Uses {@code
 * platform.net}.
 */
@NullMarked
package dev.weft.platform.site;

import org.jspecify.annotations.NullMarked;
