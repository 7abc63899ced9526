/** The routes of the inventory. */
@NullMarked
package dev.weft.inventory.web;

import org.jspecify.annotations.NullMarked;
