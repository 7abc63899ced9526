/**
 * Plans a Clos fabric from a short design: its cables, addresses and routes. Planning has no side effects, and {@code
 * PlanService} stores the result. Uses the platform, {@code core.inventory} and {@code domain.ethernet}.
 */
@NullMarked
package dev.weft.service.underlay;

import org.jspecify.annotations.NullMarked;
