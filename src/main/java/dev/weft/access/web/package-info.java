/**
 * Authentication of HTTP requests, the permission check on every route, and the audit trail's route.
 */
@NullMarked
package dev.weft.access.web;

import org.jspecify.annotations.NullMarked;
