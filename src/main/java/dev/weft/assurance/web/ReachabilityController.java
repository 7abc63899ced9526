package dev.weft.assurance.web;

import dev.weft.assurance.reachability.Probe;
import dev.weft.assurance.reachability.Reachability;
import dev.weft.assurance.reachability.ReachabilityService;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.web.RequiresPermission;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Assurance")
class ReachabilityController {
    private final ReachabilityService reachability;

    ReachabilityController(ReachabilityService reachability) {
        this.reachability = reachability;
    }

    @GetMapping("/api/v1/reachability")
    @RequiresPermission(Permission.READ_NETWORKS)
    @Operation(summary = "Read the devices, and say step by step whether one server or address reaches another")
    Reachability getReachability(Caller caller, @ParameterObject Probe probe) {
        return reachability.trace(caller, probe);
    }
}
