/**
 * The registry of drivers, through which the rest of Weft knows them without naming one. Uses the platform.
 */
@NullMarked
package dev.weft.core.driver;

import org.jspecify.annotations.NullMarked;
