/**
 * A stateful simulator of an F5 BIG-IP with AS3. Uses the platform and {@code sandbox.sim}. It shares no class with the
 * driver.
 */
@NullMarked
package dev.weft.sandbox.f5;

import org.jspecify.annotations.NullMarked;
