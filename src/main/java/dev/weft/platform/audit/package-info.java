/** The audit trail, and the history of who held which node, port and address. */
@NullMarked
package dev.weft.platform.audit;

import org.jspecify.annotations.NullMarked;
