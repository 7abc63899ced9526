/**
 * The approvals' routes, and the page that a form links to.
 */
@NullMarked
package dev.weft.perimeter.web;

import org.jspecify.annotations.NullMarked;
