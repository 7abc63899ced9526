/** The HTTP routes for offboarding a tenant. */
@NullMarked
package dev.weft.service.offboarding.web;

import org.jspecify.annotations.NullMarked;
