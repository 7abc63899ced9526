/**
 * What every driver needs: a verified HTTP client, the writer's fence, and the splitting of a refused batch.
 * Uses {@code api} and {@code site}.
 */
@NullMarked
package dev.weft.platform.device;

import org.jspecify.annotations.NullMarked;
