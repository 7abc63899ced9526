/** The driver for NVIDIA's NMX Controller (NMX-C), over gRPC with mutual TLS. Uses the NVLink domain and the platform. */
@NullMarked
package dev.weft.driver.nmx;

import org.jspecify.annotations.NullMarked;
