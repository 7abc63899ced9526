/**
 * The REST routes that read and set the backend switches' RoCE settings. Uses the platform and {@code domain.ethernet}.
 */
@NullMarked
package dev.weft.domain.ethernet.web;

import org.jspecify.annotations.NullMarked;
