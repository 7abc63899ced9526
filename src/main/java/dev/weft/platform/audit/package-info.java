/**
 * The audit trail, and the history of which tenant owned each node, port and address. Uses only other platform
 * packages.
 */
@NullMarked
package dev.weft.platform.audit;

import org.jspecify.annotations.NullMarked;
