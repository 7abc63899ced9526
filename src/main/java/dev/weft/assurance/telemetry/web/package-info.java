/**
 * The routes for OTLP over HTTP, for telemetry keys and for queries about links. Uses the platform, the telemetry
 * packages and {@code service.instance}.
 */
@NullMarked
package dev.weft.assurance.telemetry.web;

import org.jspecify.annotations.NullMarked;
