package dev.weft.census.web;

import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.access.web.Needs;
import dev.weft.api.Page;
import dev.weft.census.Censuses;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/census")
@Tag(name = "Site")
class CensusController {
    private final Censuses censuses;

    CensusController(Censuses censuses) {
        this.censuses = censuses;
    }

    @GetMapping
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "Show what each device holds for owners that Weft does not know")
    Page<Censuses.Report> listCensuses(Caller caller) {
        return new Page<>(censuses.reports(caller), null);
    }

    @PostMapping
    @Needs(Permission.MAINTAIN_NODES)
    @Operation(summary = "Read the devices for that now")
    Page<Censuses.Report> takeCensuses(Caller caller) {
        return new Page<>(censuses.takeNow(caller), null);
    }
}
