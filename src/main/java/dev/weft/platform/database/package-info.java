/**
 * What the features' plain-SQL stores share: JSON columns, typed rows, paged lists, locks and work at each start.
 * Uses {@code api}.
 */
@NullMarked
package dev.weft.platform.database;

import org.jspecify.annotations.NullMarked;
