/**
 * Accepts requests as operations and records their progress. It also provides idempotency, dry runs, clean-ups and the
 * interface through which features start flows. Uses the platform and {@code core.sync}.
 */
@NullMarked
package dev.weft.core.operation;

import org.jspecify.annotations.NullMarked;
