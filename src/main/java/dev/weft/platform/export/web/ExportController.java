package dev.weft.platform.export.web;

import dev.weft.platform.export.AuditFeed;
import dev.weft.platform.http.Paging;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.web.RequiresPermission;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Audit")
class ExportController {
    private final AuditFeed feed;

    ExportController(AuditFeed feed) {
        this.feed = feed;
    }

    @GetMapping("/api/v1/audit/export")
    @RequiresPermission(Permission.READ_AUDIT)
    @Operation(
            summary = "Follow the audit trail as JSON Lines",
            description = "Pass the X-Next-Cursor of the last reply. An empty reply means that there is nothing new.")
    ResponseEntity<byte[]> exportAudit(Caller caller, @ParameterObject Paging paging) {
        List<AuditFeed.Line> lines = feed.read(caller, paging);
        long next =
                lines.isEmpty() ? paging.after() : lines.get(lines.size() - 1).position();
        return ResponseEntity.ok()
                .contentType(MediaType.APPLICATION_NDJSON)
                .header("X-Next-Cursor", Long.toString(next))
                .body(AuditFeed.asJsonLines(lines));
    }
}
