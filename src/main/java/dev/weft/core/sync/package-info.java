/**
 * The queue between flows and devices. Flows ask for a target to be brought in line; one writer a target takes all that
 * is pending, so that requests share deploys. Uses {@code device}, and knows neither the engine nor any vendor.
 */
@NullMarked
package dev.weft.core.sync;

import org.jspecify.annotations.NullMarked;
