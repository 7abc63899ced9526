/**
 * Who is calling, what they may do, and the audit trail. Uses {@code api} and {@code store}.
 */
@NullMarked
package dev.weft.access;

import org.jspecify.annotations.NullMarked;
