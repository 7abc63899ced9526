/**
 * Small network values, such as addresses, VLAN IDs and switch ports, that validate themselves when they are created.
 * Uses no other package of Weft.
 */
@NullMarked
package dev.weft.platform.net;

import org.jspecify.annotations.NullMarked;
