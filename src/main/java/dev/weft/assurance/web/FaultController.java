package dev.weft.assurance.web;

import dev.weft.assurance.fault.Fault;
import dev.weft.assurance.fault.FaultService;
import dev.weft.assurance.fault.Faults;
import dev.weft.core.operation.Decision;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.web.RequiresPermission;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/faults")
@Tag(name = "Assurance")
class FaultController {
    private final Faults faults;
    private final FaultService faultService;

    FaultController(Faults faults, FaultService faultService) {
        this.faults = faults;
        this.faultService = faultService;
    }

    @GetMapping
    @RequiresPermission(Permission.SEE_DEVICES)
    @Operation(summary = "List faults, with the tenants and nodes that they affect; the open ones by default")
    Page<Fault> listFaults(
            @RequestParam(required = false) Fault.@Nullable State status, @ParameterObject Paging paging) {
        return faults.list(status, paging);
    }

    @PostMapping("/{id}/decision")
    @RequiresPermission(Permission.MAINTAIN_NODES)
    @Operation(summary = "Confirm that a fault has been fixed")
    Fault decideFault(Caller caller, @PathVariable UUID id, @RequestBody Decision decision) {
        return faultService.confirm(caller, id, decision);
    }
}
