/**
 * The conventions that every feature's requests and replies share: refusals, names, labels, pages, file uploads and
 * correlation IDs. Uses {@code platform.net}.
 */
@NullMarked
package dev.weft.platform.http;

import org.jspecify.annotations.NullMarked;
