/**
 * An Ethernet fabric in vendor-neutral terms: the model, the diff between wanted and actual, and the driver interface.
 * Uses {@code net}, {@code access}, {@code device} and {@code sync}. Vendors live in subpackages, on which nothing depends.
 */
@NullMarked
package dev.weft.domain.ethernet;

import org.jspecify.annotations.NullMarked;
