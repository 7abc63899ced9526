/** The routes of plans, address sheets, deployments and validations. */
@NullMarked
package dev.weft.service.underlay.web;

import org.jspecify.annotations.NullMarked;
