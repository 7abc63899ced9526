/**
 * Small network values that cannot be built wrong. Uses the JDK alone.
 */
@NullMarked
package dev.weft.platform.net;

import org.jspecify.annotations.NullMarked;
