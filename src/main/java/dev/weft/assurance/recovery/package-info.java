/**
 * Keeps what the devices still hold from being handed out again, after the database has been restored or has lost its
 * last commits. Reads the drivers and the other features' records; the pools and the features only heed its tables.
 */
@NullMarked
package dev.weft.assurance.recovery;

import org.jspecify.annotations.NullMarked;
