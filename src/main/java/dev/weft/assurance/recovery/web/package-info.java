/** The HTTP routes that show and run the orphan scans. */
@NullMarked
package dev.weft.assurance.recovery.web;

import org.jspecify.annotations.NullMarked;
