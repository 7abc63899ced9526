/**
 * Tenants, their projects and the quotas of both. Uses {@code access}.
 */
@NullMarked
package dev.weft.tenant;

import org.jspecify.annotations.NullMarked;
