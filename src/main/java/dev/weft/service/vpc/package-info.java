/**
 * VPCs, their subnets, ACLs and addresses, and the pre-created networks that can back one. Requests reserve, steps advance
 * stages, and rendering reads the stages. Uses {@code tenant}, {@code pool}, {@code fabric} and {@code operation}.
 */
@NullMarked
package dev.weft.service.vpc;

import org.jspecify.annotations.NullMarked;
