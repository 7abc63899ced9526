/**
 * Plans a Clos fabric from a short design: its cables, addresses and routes. The planning is pure; {@code PlanService}
 * stores it. Uses {@code fabric}, {@code inventory} and {@code site}.
 */
@NullMarked
package dev.weft.service.underlay;

import org.jspecify.annotations.NullMarked;
