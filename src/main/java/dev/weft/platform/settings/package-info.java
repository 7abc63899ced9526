/**
 * Reads the settings strictly: every key must be one that a settings record has, and every value must bind. The keys
 * come from the records, so a new setting needs no entry here. Uses only the rest of the platform.
 */
@NullMarked
package dev.weft.platform.settings;

import org.jspecify.annotations.NullMarked;
