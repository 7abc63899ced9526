/**
 * Notifies the portal when an operation has ended, through an outbox table. Uses the platform and {@code
 * core.operation}.
 */
@NullMarked
package dev.weft.core.webhook;

import org.jspecify.annotations.NullMarked;
