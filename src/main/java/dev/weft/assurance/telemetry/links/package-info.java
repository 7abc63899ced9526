/** Joins the window with the cabling, the tenants and the jobs. Uses {@code job}, {@code underlay} and {@code assurance}. */
@NullMarked
package dev.weft.assurance.telemetry.links;

import org.jspecify.annotations.NullMarked;
