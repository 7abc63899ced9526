/** Tenants, their projects and the quotas of both. Uses only the platform. */
@NullMarked
package dev.weft.core.tenant;

import org.jspecify.annotations.NullMarked;
