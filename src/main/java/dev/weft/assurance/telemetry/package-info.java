/** A short window of the switches' and adapters' metrics, in this instance's memory, and the OTLP that fills it. */
@NullMarked
package dev.weft.assurance.telemetry;

import org.jspecify.annotations.NullMarked;
