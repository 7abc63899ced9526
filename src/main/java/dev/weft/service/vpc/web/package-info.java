/**
 * The REST routes for VPCs, subnets, addresses and pre-created networks. Uses the platform, {@code core.operation} and
 * {@code service.vpc}.
 */
@NullMarked
package dev.weft.service.vpc.web;

import org.jspecify.annotations.NullMarked;
