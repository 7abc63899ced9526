/**
 * The operations' routes, and the 202 reply that other features' routes give.
 */
@NullMarked
package dev.weft.operation.web;

import org.jspecify.annotations.NullMarked;
