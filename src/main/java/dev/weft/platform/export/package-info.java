/**
 * Exports the audit trail: as JSON Lines that a client reads with a cursor, to syslog, and to S3. Uses only other
 * platform packages, with {@code platform.device} for its connections.
 */
@NullMarked
package dev.weft.platform.export;

import org.jspecify.annotations.NullMarked;
