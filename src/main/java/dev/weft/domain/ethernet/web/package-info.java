/** The routes of the backend's switches. */
@NullMarked
package dev.weft.domain.ethernet.web;

import org.jspecify.annotations.NullMarked;
