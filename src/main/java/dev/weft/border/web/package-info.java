/** The routes of peerings and borders. */
@NullMarked
package dev.weft.border.web;

import org.jspecify.annotations.NullMarked;
