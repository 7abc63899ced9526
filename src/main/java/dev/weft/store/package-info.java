/**
 * What the features' plain-SQL stores share: JSON columns, typed rows and paged lists. Uses {@code api}.
 */
@NullMarked
package dev.weft.store;

import org.jspecify.annotations.NullMarked;
