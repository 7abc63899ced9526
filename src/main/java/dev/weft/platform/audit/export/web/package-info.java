/** The route from which a SIEM pulls the audit trail. */
@NullMarked
package dev.weft.platform.audit.export.web;

import org.jspecify.annotations.NullMarked;
