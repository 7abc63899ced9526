/**
 * The routes of VPCs, subnets, addresses and pre-created networks.
 */
@NullMarked
package dev.weft.service.vpc.web;

import org.jspecify.annotations.NullMarked;
