/**
 * The pools' route.
 */
@NullMarked
package dev.weft.core.pool.web;

import org.jspecify.annotations.NullMarked;
