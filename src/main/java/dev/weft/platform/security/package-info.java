/**
 * Who is calling, what they may do, and the audit trail. Uses {@code api} and {@code store}.
 */
@NullMarked
package dev.weft.platform.security;

import org.jspecify.annotations.NullMarked;
