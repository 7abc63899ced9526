package dev.weft.assurance.web;

import dev.weft.assurance.evidence.Evidence;
import dev.weft.assurance.history.VerdictHistory;
import dev.weft.assurance.history.VerdictHistoryService;
import dev.weft.core.isolation.Inspector;
import dev.weft.core.isolation.IsolationDomains;
import dev.weft.core.tenant.Tenants;
import dev.weft.platform.http.Download;
import dev.weft.platform.security.AccessScope;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.web.RequiresPermission;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/isolation")
@Tag(name = "Assurance")
class IsolationController {
    private final Inspector inspector;
    private final IsolationDomains domains;
    private final Tenants tenants;
    private final VerdictHistoryService history;

    IsolationController(Inspector inspector, IsolationDomains domains, Tenants tenants, VerdictHistoryService history) {
        this.history = history;
        this.domains = domains;
        this.inspector = inspector;
        this.tenants = tenants;
    }

    @GetMapping
    @RequiresPermission(Permission.READ_NETWORKS)
    @Operation(summary = "Read the devices, and say whether the tenants, or one of them, are isolated")
    Evidence getIsolation(Caller caller, @RequestParam(required = false) @Nullable String tenant) {
        Evidence evidence = evidence(caller, tenant);
        return evidence.tenant() == null ? evidence.withoutFacts() : evidence;
    }

    @GetMapping("/evidence.csv")
    @RequiresPermission(Permission.READ_NETWORKS)
    @Operation(summary = "Download the isolation evidence with every fact, for an auditor")
    ResponseEntity<String> exportIsolation(Caller caller, @RequestParam(required = false) @Nullable String tenant) {
        return Download.of("evidence.csv", EvidenceCsv.of(evidence(caller, tenant)));
    }

    @GetMapping("/history")
    @RequiresPermission(Permission.READ_NETWORKS)
    @Operation(summary = "Show how the verdict stood over a period, which is the last 30 days by default")
    VerdictHistory getIsolationHistory(
            Caller caller,
            @RequestParam(required = false) @Nullable String tenant,
            @RequestParam(required = false) @Nullable Instant from,
            @RequestParam(required = false) @Nullable Instant to) {
        return history.of(caller, tenant, from, to);
    }

    @GetMapping("/history.csv")
    @RequiresPermission(Permission.READ_NETWORKS)
    @Operation(summary = "Download how the verdict stood over a period, for an auditor")
    ResponseEntity<String> exportIsolationHistory(
            Caller caller,
            @RequestParam(required = false) @Nullable String tenant,
            @RequestParam(required = false) @Nullable Instant from,
            @RequestParam(required = false) @Nullable Instant to) {
        return Download.of(
                "isolation-history.csv", history.of(caller, tenant, from, to).toCsv());
    }

    private Evidence evidence(Caller caller, @Nullable String tenant) {
        AccessScope scope = caller.require(Permission.READ_NETWORKS);
        String asked = tenant == null ? scope.tenant() : tenant.strip();
        AccessScope narrowed = asked == null
                ? scope
                : new AccessScope(tenants.get(caller, asked).name(), scope.projects());
        return Evidence.of(
                inspector.inspectFor(caller, present -> {}),
                narrowed,
                caller.seesDevices(),
                narrowed.tenant() == null ? Map.of() : domains.allocationsOf(narrowed.tenant()));
    }
}
