package dev.weft.telemetry.web;

import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.access.web.Needs;
import dev.weft.api.Page;
import dev.weft.api.Paging;
import dev.weft.telemetry.links.LinkQuestions;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "Telemetry")
class LinkController {
    private final LinkQuestions questions;

    LinkController(LinkQuestions questions) {
        this.questions = questions;
    }

    @GetMapping("/tenants/{tenant}/links")
    @Needs(Permission.READ_NETWORKS)
    @Operation(summary = "Show the links that carry a tenant, and which are congested, dropping or down")
    LinkQuestions.Carriage getTenantLinks(
            Caller caller, @PathVariable String tenant, @RequestParam(defaultValue = "false") boolean troubled) {
        return questions.ofTenant(caller, tenant, troubled);
    }

    @GetMapping("/clusters/{id}/jobs/{jobId}/links")
    @Needs(Permission.READ_JOBS)
    @Operation(summary = "Show the links that carry a job, and which are congested, dropping or down")
    LinkQuestions.Carriage getJobLinks(
            Caller caller,
            @PathVariable UUID id,
            @PathVariable String jobId,
            @RequestParam(defaultValue = "false") boolean troubled) {
        return questions.ofJob(caller, id, jobId, troubled);
    }

    @GetMapping("/links")
    @Needs(Permission.SEE_DEVICES)
    @Operation(
            summary = "List a device's links, or all that are in trouble, with the tenants and jobs that each carries")
    Page<LinkQuestions.Impact> listLinks(
            Caller caller,
            @RequestParam(required = false) @Nullable String device,
            @RequestParam(required = false) @Nullable String port,
            @ParameterObject Paging paging) {
        return paging.of(questions.impact(caller, device, port));
    }

    @GetMapping("/links/map")
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "Show every link's health, and who is on which node")
    LinkQuestions.SiteMap getLinkMap(Caller caller) {
        return questions.map(caller);
    }
}
