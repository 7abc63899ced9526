/** Takes everything of a tenant's away, by the other features' own flows, and keeps the closing record. Uses them all. */
@NullMarked
package dev.weft.service.offboarding;

import org.jspecify.annotations.NullMarked;
