/**
 * The files that an admin of a manual firewall downloads. Uses the platform, {@code domain.firewall} and {@code
 * service.perimeter}.
 */
@NullMarked
package dev.weft.service.perimeter.manual;

import org.jspecify.annotations.NullMarked;
