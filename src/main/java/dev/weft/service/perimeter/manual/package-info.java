/** The files that an admin of a manual firewall downloads. Uses {@code perimeter}. */
@NullMarked
package dev.weft.service.perimeter.manual;

import org.jspecify.annotations.NullMarked;
