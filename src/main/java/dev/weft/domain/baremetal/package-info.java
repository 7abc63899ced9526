/** The vendor-neutral model of a machine and its adapters, and the interfaces of their drivers. */
@NullMarked
package dev.weft.domain.baremetal;

import org.jspecify.annotations.NullMarked;
