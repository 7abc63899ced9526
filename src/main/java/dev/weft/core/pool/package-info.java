/**
 * The site's IDs and addresses: each is free, used by one owner, or quarantined until its removal has been read back.
 * Uses {@code site} and {@code access}.
 */
@NullMarked
package dev.weft.core.pool;

import org.jspecify.annotations.NullMarked;
