/** The routes of perimeters, public addresses and approvals, and the pages and files that a form links to. */
@NullMarked
package dev.weft.service.perimeter.web;

import org.jspecify.annotations.NullMarked;
