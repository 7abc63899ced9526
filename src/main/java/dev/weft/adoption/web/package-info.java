/** The routes of adoption. */
@NullMarked
package dev.weft.adoption.web;

import org.jspecify.annotations.NullMarked;
