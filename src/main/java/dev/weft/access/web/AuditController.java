package dev.weft.access.web;

import dev.weft.access.AuditEntry;
import dev.weft.access.AuditTrail;
import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.api.Page;
import dev.weft.api.Paging;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Audit")
class AuditController {

    private final AuditTrail audit;

    AuditController(AuditTrail audit) {
        this.audit = audit;
    }

    @GetMapping("/api/v1/audit")
    @Needs(Permission.READ_AUDIT)
    @Operation(summary = "List the audit trail, refusals included")
    Page<AuditEntry> listAudit(
            Caller caller, @ParameterObject AuditEntry.Filter filter, @ParameterObject Paging paging) {
        return audit.list(caller, filter, paging);
    }
}
