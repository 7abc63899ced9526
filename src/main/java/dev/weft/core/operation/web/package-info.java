/**
 * The operations' routes, and the 202 reply that other features' routes give.
 */
@NullMarked
package dev.weft.core.operation.web;

import org.jspecify.annotations.NullMarked;
