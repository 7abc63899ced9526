/**
 * The firewall between VPCs and the outside: the rules to enter or remove, and the approvals by which admins attest them.
 * Uses {@code vpc} and {@code operation}.
 */
@NullMarked
package dev.weft.perimeter;

import org.jspecify.annotations.NullMarked;
