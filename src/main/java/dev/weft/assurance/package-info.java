/**
 * Checks that the devices match the intent: the isolation evidence, drift and its repair, faults, reachability,
 * telemetry and the orphan scan. It may use the platform, the core, the domains and the services, but no driver. It
 * reaches every domain but Ethernet through {@code core.isolation}.
 */
@NullMarked
package dev.weft.assurance;

import org.jspecify.annotations.NullMarked;
