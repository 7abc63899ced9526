/**
 * The REST routes for peerings and borders. Uses the platform, {@code core.operation}, {@code service.peering} and
 * {@code service.vpc}.
 */
@NullMarked
package dev.weft.service.peering.web;

import org.jspecify.annotations.NullMarked;
