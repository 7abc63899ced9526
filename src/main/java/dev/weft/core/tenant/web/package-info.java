/**
 * The routes of tenants and projects.
 */
@NullMarked
package dev.weft.core.tenant.web;

import org.jspecify.annotations.NullMarked;
