/**
 * The bottom layer: network value types, the database, HTTP, security, auditing, rate limits, the settings, the site
 * file and calls to devices. It uses no other layer.
 */
@NullMarked
package dev.weft.platform;

import org.jspecify.annotations.NullMarked;
