/**
 * The driver for NVIDIA's DOCA Management Service (DMS), which configures a server's SuperNICs over gNMI. It uses
 * {@code domain.baremetal} and the platform. {@code GnmiProto} is generated from src/main/proto/dms_driver.proto.
 */
@NullMarked
package dev.weft.driver.dms;

import org.jspecify.annotations.NullMarked;
