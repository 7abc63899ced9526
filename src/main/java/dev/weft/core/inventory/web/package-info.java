/** The routes of the inventory. */
@NullMarked
package dev.weft.core.inventory.web;

import org.jspecify.annotations.NullMarked;
