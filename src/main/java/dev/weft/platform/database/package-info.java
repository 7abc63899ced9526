/**
 * Shared code for the stores, which use plain SQL: JSON columns, typed rows, updates by ID, paged lists, locks, query
 * planning and start-up tasks. Uses {@code platform.http} and {@code platform.net}.
 */
@NullMarked
package dev.weft.platform.database;

import org.jspecify.annotations.NullMarked;
