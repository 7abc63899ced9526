/** The routes of the isolation evidence. */
@NullMarked
package dev.weft.assurance.web;

import org.jspecify.annotations.NullMarked;
