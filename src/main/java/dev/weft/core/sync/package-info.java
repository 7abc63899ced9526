/**
 * The queue between flows and devices. A flow asks for a target to be brought to the desired state. Each target's
 * single writer takes all pending requests at once, so that they share deploys. Uses only the platform, and knows
 * neither the engine nor any vendor.
 */
@NullMarked
package dev.weft.core.sync;

import org.jspecify.annotations.NullMarked;
