/** Tells the portal that an operation has ended, from an outbox. Uses {@code operation} and {@code device}. */
@NullMarked
package dev.weft.core.webhook;

import org.jspecify.annotations.NullMarked;
