/**
 * The REST routes for perimeters, public addresses and approvals, and the pages and files that a task's form links to.
 * Uses the platform, {@code core.operation}, {@code domain.firewall}, {@code service.perimeter} and {@code
 * service.vpc}.
 */
@NullMarked
package dev.weft.service.perimeter.web;

import org.jspecify.annotations.NullMarked;
