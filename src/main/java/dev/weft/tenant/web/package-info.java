/**
 * The routes of tenants and projects.
 */
@NullMarked
package dev.weft.tenant.web;

import org.jspecify.annotations.NullMarked;
