/**
 * Simulates the DOCA Management Service of every server, behind one port. It shares no message class with the driver:
 * its {@code GnmiProto} is generated from src/main/proto/dms_simulator.proto.
 */
@NullMarked
package dev.weft.sandbox.dms;

import org.jspecify.annotations.NullMarked;
