/**
 * Authenticates HTTP requests, checks each route's permission, applies tenants' limits, and serves the audit trail's
 * route. Uses only other platform packages.
 */
@NullMarked
package dev.weft.platform.web;

import org.jspecify.annotations.NullMarked;
