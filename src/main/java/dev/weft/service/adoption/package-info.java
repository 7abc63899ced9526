/**
 * Brings a live site's existing networks and servers under Weft's management, and stops managing them again, without
 * writing to any device. Uses the platform, the core, {@code domain.ethernet}, and the services for Ethernet, VPCs,
 * instances and offboarding.
 */
@NullMarked
package dev.weft.service.adoption;

import org.jspecify.annotations.NullMarked;
