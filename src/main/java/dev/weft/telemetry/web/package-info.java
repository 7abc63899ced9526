/** OTLP over HTTP, the senders' keys, and the questions about links. */
@NullMarked
package dev.weft.telemetry.web;

import org.jspecify.annotations.NullMarked;
