package dev.weft.core.pool.web;

import dev.weft.core.pool.Pools;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.web.RequiresPermission;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Site")
class PoolController {

    private final Pools pools;

    PoolController(Pools pools) {
        this.pools = pools;
    }

    @GetMapping("/api/v1/pools")
    @RequiresPermission(Permission.SEE_DEVICES)
    @Operation(summary = "Show how full each pool is")
    Page<Pools.Level> listPools(Caller caller, @ParameterObject Paging paging) {
        return paging.of(pools.levels(caller));
    }
}
