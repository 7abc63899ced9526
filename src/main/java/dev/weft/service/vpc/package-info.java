/**
 * VPCs with their subnets, ACLs and addresses, and the pre-created networks that can back a VPC. A request reserves
 * IDs, the steps of its flow advance the resource's stage, and the desired state is rendered from the stages. Uses the
 * platform, the core and {@code domain.ethernet}.
 */
@NullMarked
package dev.weft.service.vpc;

import org.jspecify.annotations.NullMarked;
