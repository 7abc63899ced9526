/**
 * Exports a plan as CSV and DOT files, and checks an address sheet from any source. Uses the platform, {@code
 * domain.ethernet} and {@code service.underlay}.
 */
@NullMarked
package dev.weft.service.underlay.sheet;

import org.jspecify.annotations.NullMarked;
