/** The routes of adoption. */
@NullMarked
package dev.weft.service.adoption.web;

import org.jspecify.annotations.NullMarked;
