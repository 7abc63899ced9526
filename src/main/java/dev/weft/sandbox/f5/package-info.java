/** A simulated F5 BIG-IP with AS3. It shares no classes with the driver. */
@NullMarked
package dev.weft.sandbox.f5;

import org.jspecify.annotations.NullMarked;
