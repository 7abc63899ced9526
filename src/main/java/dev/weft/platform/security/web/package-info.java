/**
 * Authentication of HTTP requests, the permission check on every route, and the audit trail's route.
 */
@NullMarked
package dev.weft.platform.security.web;

import org.jspecify.annotations.NullMarked;
