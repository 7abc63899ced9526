/** The route from which a SIEM pulls the audit trail. Uses only other platform packages. */
@NullMarked
package dev.weft.platform.export.web;

import org.jspecify.annotations.NullMarked;
