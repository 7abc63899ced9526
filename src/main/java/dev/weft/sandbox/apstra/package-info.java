/**
 * A stateful simulator of Juniper Apstra, with one blueprint whose staging area all users share. Uses the platform,
 * {@code domain.ethernet} and {@code sandbox.sim}. It shares no class with the driver.
 */
@NullMarked
package dev.weft.sandbox.apstra;

import org.jspecify.annotations.NullMarked;
