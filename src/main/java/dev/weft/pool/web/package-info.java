/**
 * The pools' route.
 */
@NullMarked
package dev.weft.pool.web;

import org.jspecify.annotations.NullMarked;
