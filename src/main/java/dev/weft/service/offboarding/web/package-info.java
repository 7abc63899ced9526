/** The routes of a tenant's leaving. */
@NullMarked
package dev.weft.service.offboarding.web;

import org.jspecify.annotations.NullMarked;
