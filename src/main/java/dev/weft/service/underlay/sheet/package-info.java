/** A plan as files, and the check of anybody's address sheet. Pure. Uses {@code underlay}. */
@NullMarked
package dev.weft.service.underlay.sheet;

import org.jspecify.annotations.NullMarked;
