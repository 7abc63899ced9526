/**
 * The Ethernet fabrics as an isolation domain. Its checks compare the switches with the desired state of the VPCs,
 * peerings, instances and jobs. They use those services, which is why they are here and not in {@code domain.ethernet}.
 * Also uses the platform, the core and {@code domain.ethernet}.
 */
@NullMarked
package dev.weft.service.ethernet;

import org.jspecify.annotations.NullMarked;
