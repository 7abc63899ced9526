/** The routes of peerings and borders. */
@NullMarked
package dev.weft.service.peering.web;

import org.jspecify.annotations.NullMarked;
