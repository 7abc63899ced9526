/**
 * The REST routes for operations, and the 202 response that other features' routes share. Uses the platform, {@code
 * core.operation} and {@code core.sync}.
 */
@NullMarked
package dev.weft.core.operation.web;

import org.jspecify.annotations.NullMarked;
