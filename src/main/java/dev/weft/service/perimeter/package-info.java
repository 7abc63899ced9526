/**
 * The firewall between VPCs and the outside: their rules and public addresses, the approvals, and the driver interface.
 * Uses {@code vpc}, {@code sync} and {@code operation}. Vendors and file formats live in subpackages.
 */
@NullMarked
package dev.weft.service.perimeter;

import org.jspecify.annotations.NullMarked;
