package dev.weft.pool.web;

import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.access.web.Needs;
import dev.weft.api.Page;
import dev.weft.api.Paging;
import dev.weft.pool.Pools;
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
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "Show how full each pool is")
    Page<Pools.Level> listPools(Caller caller, @ParameterObject Paging paging) {
        return paging.of(pools.levels(caller));
    }
}
