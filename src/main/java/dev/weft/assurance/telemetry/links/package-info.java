/**
 * Joins the metric window with the cabling, the tenants and the jobs. Uses the platform, the core, domain and service
 * layers, {@code assurance.telemetry} and {@code assurance.fault}.
 */
@NullMarked
package dev.weft.assurance.telemetry.links;

import org.jspecify.annotations.NullMarked;
