/** The HTTP routes for adoption. */
@NullMarked
package dev.weft.service.adoption.web;

import org.jspecify.annotations.NullMarked;
