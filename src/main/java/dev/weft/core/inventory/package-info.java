/** The site's servers: how each is cabled, and which tenant has it. Uses the platform and {@code core.sync}. */
@NullMarked
package dev.weft.core.inventory;

import org.jspecify.annotations.NullMarked;
