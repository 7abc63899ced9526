package dev.weft.fabric.web;

import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.access.web.Needs;
import dev.weft.api.Page;
import dev.weft.api.Paging;
import dev.weft.fabric.RoceTuning;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/backend/switches")
@Tag(name = "Site")
class BackendController {
    private final RoceTuning tuning;

    BackendController(RoceTuning tuning) {
        this.tuning = tuning;
    }

    @GetMapping
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "Read each backend switch's RoCE settings now")
    Page<RoceTuning.SwitchRoce> listBackendSwitches(@ParameterObject Paging paging) {
        return paging.of(tuning.list());
    }

    @PutMapping("/{name}/roce")
    @Needs(Permission.MANAGE_SITE)
    @Operation(summary = "Turn on lossless RoCE and adaptive routing, which disrupts the switch's traffic")
    RoceTuning.SwitchRoce tuneSwitch(Caller caller, @PathVariable String name) {
        return tuning.tune(caller, name);
    }
}
