/**
 * The conventions that every feature's requests and replies share: refusals, names, labels, pages and correlation IDs.
 * Uses {@code net}.
 */
@NullMarked
package dev.weft.platform.http;

import org.jspecify.annotations.NullMarked;
