/** The site's servers: how each is cabled, and who holds it. Uses {@code access}, {@code site} and the port names of {@code fabric}. */
@NullMarked
package dev.weft.core.inventory;

import org.jspecify.annotations.NullMarked;
