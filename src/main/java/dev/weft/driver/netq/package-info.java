/** NVIDIA NetQ's webhook. Its format is unconfirmed, so the settings map it. Uses {@code assurance.fault}. */
@NullMarked
package dev.weft.driver.netq;

import org.jspecify.annotations.NullMarked;
