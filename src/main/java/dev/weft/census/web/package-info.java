/** The route that shows the censuses. */
@NullMarked
package dev.weft.census.web;

import org.jspecify.annotations.NullMarked;
