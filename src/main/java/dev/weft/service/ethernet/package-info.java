/**
 * The Ethernet fabrics as an isolation domain. Its checks compare what the switches hold with what the VPCs, peerings,
 * instances and jobs want. They use those services, and so stand here and not in {@code domain.ethernet}.
 */
@NullMarked
package dev.weft.service.ethernet;

import org.jspecify.annotations.NullMarked;
