/**
 * The site's IDs and addresses. Each is free, used by one owner, or quarantined until a read confirms its removal. Uses
 * only the platform.
 */
@NullMarked
package dev.weft.core.pool;

import org.jspecify.annotations.NullMarked;
