package dev.weft.domain.infiniband.web;

import dev.weft.core.inventory.Nodes;
import dev.weft.domain.infiniband.InfinibandService;
import dev.weft.domain.infiniband.PartitionService;
import dev.weft.domain.infiniband.Preflight;
import dev.weft.domain.infiniband.TopologyService;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.http.TakesFile;
import dev.weft.platform.http.Upload;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.web.RequiresPermission;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
@Tag(name = "InfiniBand")
class InfinibandController {
    private final PartitionService reports;
    private final InfinibandService fabric;
    private final TopologyService topologies;
    private final Nodes nodes;

    InfinibandController(PartitionService reports, InfinibandService fabric, TopologyService topologies, Nodes nodes) {
        this.reports = reports;
        this.fabric = fabric;
        this.topologies = topologies;
        this.nodes = nodes;
    }

    @GetMapping("/tenants/{tenant}/partition")
    @RequiresPermission(Permission.READ_NETWORKS)
    @Operation(summary = "Show a tenant's PKey, and whether each of its servers' ports is in it now")
    PartitionService.PartitionReport getPartition(Caller caller, @PathVariable String tenant) {
        return reports.of(caller, tenant);
    }

    @GetMapping("/infiniband/preflight")
    @RequiresPermission(Permission.SEE_DEVICES)
    @Operation(summary = "Check now that partitions isolate on this fabric")
    Preflight getPreflight() {
        return fabric.preflight();
    }

    @GetMapping("/infiniband/topology")
    @RequiresPermission(Permission.SEE_DEVICES)
    @Operation(summary = "Read the latest topology, matched to the nodes")
    TopologyView getTopology() {
        return view(topologies
                .latest()
                .orElseThrow(() -> new Refusal(Problem.NOT_FOUND, "No topology has been discovered or imported yet")));
    }

    @PostMapping("/infiniband/discoveries")
    @RequiresPermission(Permission.MAINTAIN_NODES)
    @Operation(summary = "Discover the topology from UFM now")
    TopologyView.TopologySummary discoverTopology(Caller caller) {
        return view(topologies.discover(caller)).summary();
    }

    @PostMapping("/infiniband/imports")
    @RequiresPermission(Permission.MANAGE_SITE)
    @TakesFile
    @Operation(summary = "Take the topology from the output of ibnetdiscover")
    TopologyView.TopologySummary importTopology(Caller caller, HttpServletRequest request) throws IOException {
        return view(topologies.importDump(caller, Upload.read(request))).summary();
    }

    private TopologyView view(TopologyService.Snapshot snapshot) {
        return TopologyView.of(snapshot, nodes.all());
    }
}
