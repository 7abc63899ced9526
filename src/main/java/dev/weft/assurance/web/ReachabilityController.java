package dev.weft.assurance.web;

import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.access.web.Needs;
import dev.weft.assurance.reach.Probe;
import dev.weft.assurance.reach.Reachability;
import dev.weft.assurance.reach.Tracer;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Assurance")
class ReachabilityController {
    private final Tracer tracer;

    ReachabilityController(Tracer tracer) {
        this.tracer = tracer;
    }

    @GetMapping("/api/v1/reachability")
    @Needs(Permission.READ_NETWORKS)
    @Operation(summary = "Read the devices, and say step by step whether one server or address reaches another")
    Reachability getReachability(Caller caller, @ParameterObject Probe probe) {
        return tracer.trace(caller, probe);
    }
}
