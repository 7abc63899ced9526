/** Tells the portal that an operation has ended, from an outbox. Uses {@code operation} and {@code device}. */
@NullMarked
package dev.weft.webhook;

import org.jspecify.annotations.NullMarked;
