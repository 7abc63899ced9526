/**
 * Tenants, their projects and the quotas of both. Uses {@code access}.
 */
@NullMarked
package dev.weft.core.tenant;

import org.jspecify.annotations.NullMarked;
