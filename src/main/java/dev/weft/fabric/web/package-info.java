/** The routes of the backend's switches. */
@NullMarked
package dev.weft.fabric.web;

import org.jspecify.annotations.NullMarked;
