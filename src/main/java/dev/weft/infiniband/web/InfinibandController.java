package dev.weft.infiniband.web;

import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.access.web.Needs;
import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import dev.weft.api.TakesFile;
import dev.weft.api.Upload;
import dev.weft.infiniband.Infiniband;
import dev.weft.infiniband.PartitionReports;
import dev.weft.infiniband.Preflight;
import dev.weft.infiniband.Topologies;
import dev.weft.inventory.Nodes;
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
    private final PartitionReports reports;
    private final Infiniband fabric;
    private final Topologies topologies;
    private final Nodes nodes;

    InfinibandController(PartitionReports reports, Infiniband fabric, Topologies topologies, Nodes nodes) {
        this.reports = reports;
        this.fabric = fabric;
        this.topologies = topologies;
        this.nodes = nodes;
    }

    @GetMapping("/tenants/{tenant}/partition")
    @Needs(Permission.READ_NETWORKS)
    @Operation(summary = "Show a tenant's PKey, and whether each of its servers' ports is in it now")
    PartitionReports.PartitionReport getPartition(Caller caller, @PathVariable String tenant) {
        return reports.of(caller, tenant);
    }

    @GetMapping("/infiniband/preflight")
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "Check now that partitions isolate on this fabric")
    Preflight getPreflight() {
        return fabric.preflight();
    }

    @GetMapping("/infiniband/topology")
    @Needs(Permission.SEE_DEVICES)
    @Operation(summary = "Read the latest topology, matched to the nodes")
    TopologyView getTopology() {
        return view(topologies
                .latest()
                .orElseThrow(() -> new Refusal(Problem.NOT_FOUND, "No topology has been discovered or imported yet")));
    }

    @PostMapping("/infiniband/discoveries")
    @Needs(Permission.MAINTAIN_NODES)
    @Operation(summary = "Discover the topology from UFM now")
    TopologyView.TopologySummary discoverTopology(Caller caller) {
        return view(topologies.discover(caller)).summary();
    }

    @PostMapping("/infiniband/imports")
    @Needs(Permission.MANAGE_SITE)
    @TakesFile
    @Operation(summary = "Take the topology from the output of ibnetdiscover")
    TopologyView.TopologySummary importTopology(Caller caller, HttpServletRequest request) throws IOException {
        return view(topologies.importDump(caller, Upload.read(request))).summary();
    }

    private TopologyView view(Topologies.Snapshot snapshot) {
        return TopologyView.of(snapshot, nodes.all());
    }
}
