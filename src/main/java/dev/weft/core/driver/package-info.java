/** The registry of drivers, which lets the rest of Weft list them without depending on any. Uses the platform. */
@NullMarked
package dev.weft.core.driver;

import org.jspecify.annotations.NullMarked;
