/** The HTTP route that shows how full the pools are. */
@NullMarked
package dev.weft.core.pool.web;

import org.jspecify.annotations.NullMarked;
