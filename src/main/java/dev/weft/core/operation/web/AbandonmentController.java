package dev.weft.core.operation.web;

import dev.weft.core.operation.IncidentService;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.web.RequiresPermission;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Operations")
class AbandonmentController {

    private final IncidentService blocked;
    private final OperationReplies replies;

    AbandonmentController(IncidentService blocked, OperationReplies replies) {
        this.blocked = blocked;
        this.replies = replies;
    }

    @PostMapping("/api/v1/operations/{id}/abandon")
    @RequiresPermission(Permission.MAINTAIN_NODES)
    @Operation(summary = "End a BLOCKED operation, and quarantine what it could not remove")
    OperationView abandonOperation(
            Caller caller, @PathVariable UUID id, @RequestBody IncidentService.Abandonment request) {
        return replies.view(caller, blocked.abandon(caller, id, request));
    }
}
