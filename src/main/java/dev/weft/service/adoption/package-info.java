/** Brings what a live site already has under Weft, and lets it go again, with no write to a device. Uses {@code assurance}. */
@NullMarked
package dev.weft.service.adoption;

import org.jspecify.annotations.NullMarked;
