/** OTLP over HTTP, the senders' keys, and the questions about links. */
@NullMarked
package dev.weft.assurance.telemetry.web;

import org.jspecify.annotations.NullMarked;
