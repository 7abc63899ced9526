/**
 * The routes for plans, address sheets, deployments and cabling validations. Uses the platform, {@code core.operation},
 * {@code domain.ethernet} and the underlay packages.
 */
@NullMarked
package dev.weft.service.underlay.web;

import org.jspecify.annotations.NullMarked;
