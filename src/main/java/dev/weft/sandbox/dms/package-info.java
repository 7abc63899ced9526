/** The DOCA Management Service of every simulated server, behind one port. It shares no message class with the driver. */
@NullMarked
package dev.weft.sandbox.dms;

import org.jspecify.annotations.NullMarked;
