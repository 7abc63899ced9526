/**
 * The audit trail on its way out: as JSON Lines by cursor, to syslog, and to S3. Uses {@code access} and, for its
 * connections, {@code device}.
 */
@NullMarked
package dev.weft.platform.audit.export;

import org.jspecify.annotations.NullMarked;
